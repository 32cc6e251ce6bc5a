"""Which tables a file can hold, what they are called and how they are checksummed. See docs/format.md."""

from __future__ import annotations

from typing import Literal, NamedTuple
from zlib import crc32

from puzzlebase.db import sliding
from puzzlebase.db.arithmetic import Value
from puzzlebase.db.sliding_keys import CanonicalGoal, canonical_goals

APPLICATION_ID = 0x505A4C42  # "PZLB"
FORMAT_VERSION = 1
PAGE_SIZE = 8192  # blobs are about 1 kB, so smaller pages waste 5 to 10% more space and are no quicker

MAX_ROW_CELLS = 9  # larger boards are stored in blocks
ORDERS_PER_BLOCK = 360  # every solvable arrangement of the six largest tiles
SOLITAIRE_MEMBERS = 170_943_321


class SqlTable(NamedTuple):
    """A table in SQLite's sense. db/schema.py defines these columns; a test holds the two together."""

    name: str
    columns: tuple[str, ...]


def blob_table(name: str, key: str) -> SqlTable:
    return SqlTable(name, (key, "data", "checksum"))


CATALOGUE = SqlTable("catalogue", ("name", "puzzle", "size", "goal", "counts", "digest", "bytes", "checksum"))


class Table(NamedTuple):
    """A table in the tablebase's sense: one sliding goal's distances or, with no goal, the Solitaire sets."""

    goal: CanonicalGoal | None

    @property
    def name(self) -> str:
        if not self.goal:
            return "solitaire"
        return f"sliding_{self.goal.size}_" + "".join(f"{tile:x}" for tile in self.goal.board)

    @property
    def storage(self) -> Literal["rows", "blocks", "sets"]:
        if not self.goal:
            return "sets"
        return "rows" if self.goal.size.cells <= MAX_ROW_CELLS else "blocks"

    @property
    def description(self) -> tuple[str, str, str]:
        """The catalogue's puzzle, size and goal."""
        if not self.goal:
            return "solitaire", "8x8", ""
        return "sliding", str(self.goal.size), " ".join(map(str, self.goal.board))

    @property
    def total(self) -> int:
        """What the counts by distance add up to."""
        return self.goal.solvable_boards if self.goal else SOLITAIRE_MEMBERS

    @property
    def unit(self) -> str:
        return "boards" if self.goal else "members"

    @property
    def sql_tables(self) -> tuple[SqlTable, ...]:
        """The one that holds the distances comes first."""
        name = self.name
        if self.storage == "rows":
            return (SqlTable(name, ("board", "distance", "checksum")),)
        if self.storage == "blocks":
            return blob_table(name, "block"), blob_table(f"{name}_census", "distance")
        return blob_table(name, "position"), blob_table(f"{name}_dictionary", "id")

    @property
    def build_arguments(self) -> list[str]:
        """What to give `puzzlebase-build` for just this table."""
        if not self.goal:
            return ["solitaire"]
        if self.goal.board == sliding.default_goal(self.goal.size):
            return [str(self.goal.size)]
        return [str(self.goal.size), "--goal", ",".join(map(str, self.goal.board))]


SOLITAIRE = Table(None)


def all_tables() -> list[Table]:
    """In order of name."""
    goals = {goal for size in sliding.SIZES for goal in canonical_goals(size)}
    return sorted([*map(Table, goals), SOLITAIRE], key=lambda table: table.name)


def salt(sql_table: SqlTable, dictionary: bytes = b"") -> int:
    """Goes into each checksum, so that a row fails in any other table or with any other dictionary."""
    return crc32(dictionary, crc32(sql_table.name.encode()))


def packed_row(board: Value, distance: Value) -> Value:
    """A row as one number: the board's digits, then two for the distance."""
    return board * 100 + distance


def row_checksum(table_salt: int, packed: Value) -> Value:
    return (packed + table_salt) % 8_388_593  # the largest prime that SQLite stores in three bytes


def blob_checksum(table_salt: int, key: int, data: bytes) -> int:
    return crc32(data, table_salt ^ key)


def catalogue_checksum(fields: tuple[object, ...]) -> int:
    return crc32("|".join(map(str, fields)).encode())
