"""Solitaire distances past the reach of the stored sets, by breadth-first search."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from puzzlebase.db import solitaire_graph
from puzzlebase.db.solitaire import POSITIONS, Position

if TYPE_CHECKING:
    from puzzlebase.db.arithmetic import Array

UNSEEN = 255


class Search:
    """Distances from one position, worked out only as far as they are asked for."""

    def __init__(self, centre: Position) -> None:
        self._frontier = np.array([solitaire_graph.rank(centre)])
        self._depth = 0
        self._by_rank = np.full(POSITIONS, UNSEEN, np.uint8)
        self._by_rank[self._frontier] = 0

    def distance(self, position: Position) -> int:
        rank = solitaire_graph.rank(position)
        while self._by_rank[rank] == UNSEEN:  # every position can reach every other
            self._advance()
        return int(self._by_rank[rank])

    def distances(self, at_most: int) -> Array:
        """By rank. Those that are further than `at_most` may be left as UNSEEN."""
        while self._depth < at_most and len(self._frontier):
            self._advance()
        return self._by_rank

    def _advance(self) -> None:
        self._depth += 1
        reached = np.zeros(POSITIONS, bool)
        reached[solitaire_graph.neighbours().take(self._frontier, axis=0).ravel().astype(np.intp)] = True
        self._frontier = np.flatnonzero(reached & (self._by_rank == UNSEEN))
        self._by_rank[self._frontier] = self._depth
