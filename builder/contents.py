"""From a search to a table's rows, counts and digest."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Sequence
from threading import local
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import zstandard

from puzzlebase.builder.sliding_search import SlidingSearch
from puzzlebase.builder.solitaire_search import SolitaireSearch
from puzzlebase.db import block_codec, layout, solitaire_sets
from puzzlebase.db.arithmetic import columns
from puzzlebase.db.catalogue import Entry
from puzzlebase.db.layout import ORDERS_PER_BLOCK, SqlTable, Table
from puzzlebase.db.parallel import in_threads
from puzzlebase.db.sliding_keys import CanonicalGoal, Ranking, decimal_key
from puzzlebase.db.solitaire_keys import DEPTH_MASK, RADIUS

if TYPE_CHECKING:
    from puzzlebase.db.arithmetic import Array

Row: TypeAlias = tuple[int, Any, int]
Write: TypeAlias = Callable[[int, Sequence[Row]], None]  # takes an index into `Table.sql_tables`, and rows
Progress: TypeAlias = Callable[[float], None]  # takes the share of the table's work just done

_BLOCK_LEVEL = 1  # higher zstd levels gain almost nothing on blocks
_SET_LEVEL = 6  # level 5 makes the sets 15% larger; level 9 takes twice as long for 7% less
_BLOCKS_PER_TASK = 128
_SETS_PER_TASK = 64
_SETS_PER_SAMPLE = 160  # one set in this many trains the dictionary


def build_table(table: Table, write: Write, progress: Progress) -> Entry:
    if not table.goal:
        return _build_sets(table, write, progress)
    build = _build_rows if table.storage == "rows" else _build_blocks
    return build(table, table.goal, write, progress)


class _BlobPacker:
    """The inverse of `BlobTable.unpack`. Safe to share between threads."""

    def __init__(self, sql_table: SqlTable, level: int, dictionary: bytes = b"") -> None:
        self._level = level
        self._dictionary = dictionary
        self._salt = layout.salt(sql_table, dictionary)
        self._per_thread = local()

    def rows(self, keys: Iterable[int], contents: Iterable[Any]) -> list[Row]:
        if not hasattr(self._per_thread, "compressor"):
            dictionary = zstandard.ZstdCompressionDict(self._dictionary) if self._dictionary else None
            self._per_thread.compressor = zstandard.ZstdCompressor(self._level, dictionary, write_dict_id=False)
        blobs = map(self._per_thread.compressor.compress, contents)
        return [(key, blob, layout.blob_checksum(self._salt, key, blob)) for key, blob in zip(keys, blobs, strict=True)]


def _build_rows(table: Table, goal: CanonicalGoal, write: Write, progress: Progress) -> Entry:
    search = SlidingSearch(goal)
    counts: list[int] = []
    search.run(lambda layer: counts.append(int(layer.sum())))
    boards = Ranking(goal, columns()).board(np.arange(goal.solvable_boards, dtype=np.uint32))
    keys = decimal_key(boards, columns()).astype(np.int64)
    order = np.argsort(keys)
    keys, distances = keys[order], search.distances().T.ravel()[order]
    packed = layout.packed_row(keys, distances)
    checksums = layout.row_checksum(layout.salt(table.sql_tables[0]), packed)
    write(0, list(zip(keys.tolist(), distances.tolist(), checksums.tolist(), strict=True)))
    progress(1)
    return Entry(table, tuple(counts), hashlib.sha256(packed.astype("<i8").tobytes()).hexdigest())


def _build_blocks(table: Table, goal: CanonicalGoal, write: Write, progress: Progress) -> Entry:
    search = SlidingSearch(goal)
    words_per_block = ORDERS_PER_BLOCK // search.bits
    block_packer, census_packer = (_BlobPacker(sql_table, _BLOCK_LEVEL) for sql_table in table.sql_tables)
    counts: list[int] = []

    def record_layer(boards_by_word: Array) -> None:
        census = sum(boards_by_word[word::words_per_block] for word in range(words_per_block))
        write(1, census_packer.rows([len(counts)], [np.asarray(census, "<u2").tobytes()]))
        counts.append(int(boards_by_word.sum()))
        progress(counts[-1] / goal.solvable_boards / 2)

    def pack(first: int) -> tuple[Array, list[Row]]:
        words = slice(first * words_per_block, (first + _BLOCKS_PER_TASK) * words_per_block)
        lines = block_codec.encode(search.distances(words), goal.size.columns)
        blocks = lines.reshape(-1, ORDERS_PER_BLOCK * goal.size.rows)
        return blocks, block_packer.rows(range(first, first + len(blocks)), blocks)

    search.run(record_layer)
    digest = hashlib.sha256()
    block_count = search.words // words_per_block
    for blocks, rows in in_threads(pack, range(0, block_count, _BLOCKS_PER_TASK)):
        digest.update(blocks.data)
        write(0, rows)
        progress(len(rows) / block_count / 2)
    return Entry(table, tuple(counts), digest.hexdigest())


def _build_sets(table: Table, write: Write, progress: Progress) -> Entry:
    search = SolitaireSearch()
    sets_table, dictionary_table = table.sql_tables
    samples: list[Any] = solitaire_sets.encode_sets(*search.sets(search.centres[::_SETS_PER_SAMPLE]))
    # Giving the segment and match lengths spares zstd a slow search for them.
    trained = zstandard.train_dictionary(solitaire_sets.LONGEST_DICTIONARY, samples, k=400, d=8, level=_SET_LEVEL)
    dictionary = trained.as_bytes()
    write(1, _BlobPacker(dictionary_table, _SET_LEVEL).rows([solitaire_sets.DICTIONARY_KEY], [dictionary]))
    packer = _BlobPacker(sets_table, _SET_LEVEL, dictionary)

    def pack(centres: Array) -> tuple[bytes, list[int], list[Row]]:
        members, starts = search.sets(centres)
        sets = solitaire_sets.encode_sets(members, starts)
        depths = members.astype(np.uint8) & DEPTH_MASK
        counts = [int(np.count_nonzero(depths == depth)) for depth in range(RADIUS + 1)]
        return b"".join(sets), counts, packer.rows(search.keys(centres), sets)

    digest = hashlib.sha256()
    totals = np.zeros(RADIUS + 1, np.int64)
    tasks = np.split(search.centres, range(_SETS_PER_TASK, len(search.centres), _SETS_PER_TASK))
    for content, counts, rows in in_threads(pack, tasks):
        digest.update(content)
        totals += counts
        write(0, rows)
        progress(len(rows) / len(search.centres))
    return Entry(table, tuple(totals.tolist()), digest.hexdigest())
