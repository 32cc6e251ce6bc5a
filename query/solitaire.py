"""Questions about Solitaire."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from puzzlebase.db import solitaire, solitaire_keys
from puzzlebase.db.errors import DamagedFileError, InputError
from puzzlebase.db.layout import SOLITAIRE, Table
from puzzlebase.db.solitaire import Position
from puzzlebase.db.solitaire_keys import DEPTH_MASK, RADIUS, REACH
from puzzlebase.db.solitaire_sets import SetStore
from puzzlebase.db.store import Store
from puzzlebase.query import sampling
from puzzlebase.query.guide import Guide, Hint, Move, Verdict
from puzzlebase.query.reading.moves import MovesLike, read_solitaire_moves
from puzzlebase.query.reading.positions import PositionLike, Squares, move_name, read_position, square_names

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from puzzlebase.db.arithmetic import Array
    from puzzlebase.query.solitaire_bulk import BulkIntersection
    from puzzlebase.query.solitaire_search import Search

_QUESTIONS_WORTH_NUMPY = 40


class Solution(NamedTuple):
    board: Squares
    goal: Squares
    distance: int
    moves: list[Move]
    steps: list[Squares]  # the position after each move


class Pair(NamedTuple):
    board: Squares
    goal: Squares


def _mask(position: Position) -> int:
    return sum(1 << square for square in position)


def _neighbourhood(store: SetStore, position: Position) -> dict[int, int]:
    """The depth of each position within 4 moves. Keys are masks of squares, which need no sorting once turned."""
    key, symmetry = solitaire_keys.canonical(position)
    bit = [1 << solitaire_keys.turn(square, solitaire_keys.UNDO[symmetry]) for square in range(solitaire.SQUARES)]
    return {
        bit[member >> 3 & 63] | bit[member >> 9 & 63] | bit[member >> 15 & 63] | bit[member >> 21 & 63]: member
        & DEPTH_MASK
        for member in store.one_set(key)
    }


class _SolitaireGuide(Guide[Position]):
    def __init__(self, store: SetStore, goal: Position, bulk: BulkIntersection | None = None) -> None:
        self.goal = goal
        self._store = store
        self._bulk = bulk
        self._near: dict[Position, int | None] = {}
        self._search: Search | None = None

    @cached_property
    def _around_goal(self) -> dict[int, int]:
        return _neighbourhood(self._store, self.goal)

    def moves(self, state: Position) -> Iterator[tuple[Move, Position]]:
        for index, landing in solitaire.landings(state):
            if landing != state[index]:
                yield move_name(state[index], landing), tuple(solitaire.moved(state, index, landing))

    def near_distance(self, state: Position) -> int | None:
        """From the two stored sets alone. None past 8 moves."""
        if state not in self._near:
            if self._bulk:
                self._near[state] = self._bulk.distance(state, self.goal)
            else:
                self._near[state] = min(self._meetings(state), default=(None,))[0]
        return self._near[state]

    def distance(self, state: Position) -> int:
        distance = None if self._search else self.near_distance(state)
        if distance is None:
            from puzzlebase.query.solitaire_search import Search

            self._search = self._search or Search(self.goal)
            distance = self._search.distance(state)
        return distance

    def is_within(self, state: Position, moves: int) -> bool:
        if self._search or moves > REACH:
            return self.distance(state) <= moves
        distance = self._around_goal.get(_mask(state)) if moves <= RADIUS else self.near_distance(state)
        return distance is not None and distance <= moves

    def path(self, state: Position) -> list[Position]:
        """The positions along an optimal solution, both ends included."""
        distance = self.distance(state)
        if not RADIUS < distance <= REACH:
            return [state, *(after for _, after in next(self.solutions(state, distance)))]
        # Walking out both ways from where the two sets meet needs no other set.
        _, mask = min(self._meetings(state), default=(0, 0))
        middle = tuple(square for square in range(solitaire.SQUARES) if mask >> square & 1)
        back = _SolitaireGuide(self._store, state)
        if len(middle) != solitaire.PIECES:
            raise self.contradiction()
        halves = [next(guide.solutions(middle, guide._around_goal[mask])) for guide in (back, self)]
        return [*(after for _, after in reversed(halves[0])), middle, *(after for _, after in halves[1])]

    def contradiction(self) -> DamagedFileError:
        return self._store.damaged("has distances that contradict the rules")

    def _meetings(self, state: Position) -> Iterator[tuple[int, int]]:
        """The length of the way through each position that both sets hold, and its mask."""
        here, there = _neighbourhood(self._store, state), self._around_goal
        return ((here[mask] + there[mask], mask) for mask in here.keys() & there.keys())


class SolitairePuzzle:
    """Made by `Database.solitaire`.

    A position is text or a sequence: four squares such as "d4", or four row and column numbers counted from 1.
    Results give tuples of squares. Distances are in moves.
    Every method raises InputError for a bad argument, and DamagedFileError if what it reads fails its check.
    """

    def __init__(self, open_store: Callable[[Table], Store]) -> None:
        store = open_store(SOLITAIRE)
        assert isinstance(store, SetStore)
        self._store = store
        self._questions = 0

    def reach(self, board: PositionLike, goal: PositionLike, within: int = REACH) -> bool:
        """Whether the goal is at most `within` moves away. Past 8 moves this takes a search."""
        if within < 0:
            raise InputError(f"the number of moves is {within}, but it cannot be negative")
        return self._guide(goal).is_within(read_position(board), within)

    def distance(self, board: PositionLike, goal: PositionLike) -> int:
        """The fewest moves from one to the other. There is always a way; past 8 moves finding it takes a search."""
        return self._guide(goal).distance(read_position(board))

    def near_distance(self, board: PositionLike, goal: PositionLike) -> int | None:
        """The distance if it is at most 8, else None. It never searches."""
        return self._guide(goal).near_distance(read_position(board))

    def distances(self, pairs: ArrayLike) -> Array:
        """From an (n, 16) array of rows and columns, as in HDU 1401, to n distances, with -1 past 8 moves."""
        return self._bulk.distances(pairs)

    def reaches(self, pairs: ArrayLike) -> Array:
        """Whether each of the same pairs is within 8 moves. Quicker than `distances`."""
        return self._bulk.reaches(pairs)

    def solve(self, board: PositionLike, goal: PositionLike) -> Solution:
        """An optimal solution."""
        guide = self._guide(goal)
        path = guide.path(read_position(board))
        moves: list[Move] = [
            move_name(*set(before) - set(after), *set(after) - set(before)) for before, after in pairwise(path)
        ]
        start, *steps = map(square_names, path)
        return Solution(start, square_names(guide.goal), len(moves), moves, steps)

    def solutions(self, board: PositionLike, goal: PositionLike) -> Iterator[list[Move]]:
        """Every optimal solution, one at a time. Far pairs have a great many."""
        start, guide = read_position(board), self._guide(goal)
        return ([move for move, _ in path] for path in guide.solutions(start, guide.distance(start)))

    def hint(self, board: PositionLike, goal: PositionLike) -> list[Hint]:
        """Every legal move with the distance that it leaves, best first."""
        return self._guide(goal).hints(read_position(board))

    def check(self, board: PositionLike, goal: PositionLike, moves: MovesLike) -> Verdict:
        """Judge an attempt, written as moves such as "d4-f4"."""
        return self._guide(goal).check(read_position(board), read_solitaire_moves(moves))

    def random(
        self, count: int = 1, distance: sampling.DistanceRange | None = None, seed: sampling.Seed = None
    ) -> list[Pair]:
        """Distinct pairs at a distance or in an inclusive range, such as `(5, 8)`; with none, at any distance."""
        pairs = self.random_array(count, distance, seed).reshape(-1, 2, solitaire.PIECES, 2) - 1
        squares = pairs[..., 0] * solitaire.SIDE + pairs[..., 1]
        return [Pair(square_names(board), square_names(goal)) for board, goal in squares.tolist()]

    def random_array(
        self, count: int = 1, distance: sampling.DistanceRange | None = None, seed: sampling.Seed = None
    ) -> Array:
        """The same pairs as `random`, in the form that `distances` takes."""
        from puzzlebase.query.solitaire_random import random_pairs

        distances = None if distance is None else sampling.read_distances(distance)
        return random_pairs(self._store, self._bulk, count, distances, sampling.generator(seed))

    @cached_property
    def _bulk(self) -> BulkIntersection:
        from puzzlebase.query.solitaire_bulk import BulkIntersection

        return BulkIntersection(self._store)

    def _guide(self, goal: PositionLike) -> _SolitaireGuide:
        # NumPy intersects two sets ten times as fast, but takes as long to load as dozens of questions.
        self._questions += 1
        use_numpy = self._questions > (1 if "numpy" in sys.modules else _QUESTIONS_WORTH_NUMPY)
        return _SolitaireGuide(self._store, read_position(goal), self._bulk if use_numpy else None)
