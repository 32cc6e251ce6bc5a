"""The open database, from which every question starts."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Self

from puzzlebase.db.board_text import BoardLike, as_text, read_goal
from puzzlebase.db.console import notice
from puzzlebase.db.errors import MissingTableError
from puzzlebase.db.file import DatabaseFile
from puzzlebase.db.layout import Table
from puzzlebase.db.location import PathLike, locate
from puzzlebase.db.sliding import Size, read_size
from puzzlebase.db.store import Store
from puzzlebase.db.survey import open_store

if TYPE_CHECKING:
    from puzzlebase.query.inspection import Info, Verification
    from puzzlebase.query.sliding import SlidingPuzzle
    from puzzlebase.query.solitaire import SolitairePuzzle


def open_database(path: PathLike | None = None) -> Database:
    """Open `path`, else $PUZZLEBASE_DB, else the default file, in which missing tables are built on first use.

    Nothing is read until a puzzle is asked for. Use the result in a `with` block, or call its `close`.
    """
    return Database(path)


class Database:
    """Safe to share between threads."""

    def __init__(self, path: PathLike | None = None) -> None:
        self._file = DatabaseFile(locate(path))
        self._stores: dict[Table, Store] = {}
        self._sliding = lru_cache(256)(self._new_sliding)
        self._solitaire: SolitairePuzzle | None = None

    @property
    def path(self) -> str:
        return self._file.location.path

    def sliding(self, size: str | tuple[int, int], goal: BoardLike | None = None) -> SlidingPuzzle:
        """The sliding puzzle of this size, such as "3x3", to a goal: a board, a goal's name, or the default.

        Raises InputError, MissingTableError, DamagedFileError or NewerFormatError.
        """
        return self._sliding(
            size if isinstance(size, Size) else read_size(size), None if goal is None else as_text(goal)
        )

    def solitaire(self) -> SolitairePuzzle:
        """Raises MissingTableError, DamagedFileError or NewerFormatError."""
        from puzzlebase.query.solitaire import SolitairePuzzle

        self._solitaire = self._solitaire or SolitairePuzzle(self._store)
        return self._solitaire

    def info(self) -> Info:
        """What the file holds, as its catalogue says."""
        from puzzlebase.query.inspection import describe

        return describe(self._file.location)

    def verify(self, deep: bool = False) -> Verification:
        """Check the whole file; with `deep`, against the rules too. Raises DamagedFileError if it is unsound."""
        from puzzlebase.query.inspection import verify

        return verify(self._file.location, deep)

    def close(self) -> None:
        self._file.close()
        self._stores.clear()
        self._sliding.cache_clear()
        self._solitaire = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _new_sliding(self, size: Size, goal: str | None) -> SlidingPuzzle:
        from puzzlebase.query.sliding import SlidingPuzzle

        return SlidingPuzzle(size, read_goal(goal, size).tiles, self._store)

    def _store(self, table: Table) -> Store:
        with self._file.lock:
            if table not in self._stores:
                self._stores[table] = self._open_or_build(table)
            return self._stores[table]

    def _open_or_build(self, table: Table) -> Store:
        try:
            return open_store(self._file, table)
        except MissingTableError:
            self._file.disconnect()  # a build may have replaced the file since it was opened
        if self._file.location.is_default:
            notice(f"Building table {table.name} in {self.path}. This happens once.")
            from puzzlebase.builder.build import build

            build(self._file.location, [table])
        return open_store(self._file, table)
