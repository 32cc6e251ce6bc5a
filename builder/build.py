"""Bringing a file to the state asked for: what to keep, what to build and what to leave out."""

from __future__ import annotations

import os
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Collection
from contextlib import closing, suppress
from typing import Literal, NamedTuple

import click
from sqlalchemy.exc import DBAPIError

from puzzlebase.builder.contents import build_table
from puzzlebase.builder.lock import build_lock
from puzzlebase.builder.writer import Writer, discard_draft, replacing
from puzzlebase.db.catalogue import Entry
from puzzlebase.db.console import notice
from puzzlebase.db.errors import BuildError, DamagedFileError, ForeignFileError, MissingTableError, quoted
from puzzlebase.db.file import DatabaseFile
from puzzlebase.db.layout import CATALOGUE, Table, all_tables
from puzzlebase.db.location import Location
from puzzlebase.db.store import Store
from puzzlebase.db.survey import Survey, survey

_BAR_STEPS = 10_000


class Outcome(NamedTuple):
    table: Table
    action: Literal["built", "repaired", "kept", "dropped"]
    bytes: int = 0
    seconds: float = 0


def build(location: Location, tables: Collection[Table], *, force: bool = False, drop: bool = False) -> list[Outcome]:
    """Build or drop these tables. The file's other tables are kept if sound, and built again if not."""
    path = os.path.realpath(location.path)  # replace what a link points to, not the link
    try:
        if drop and not os.path.exists(path):
            raise MissingTableError(f"{location.path} does not exist, so there is nothing to drop")
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with (
            build_lock(path, lambda: notice(f"Waiting for another build of {location.path}")),
            closing(DatabaseFile(location, salvage=True)) as old,
        ):
            discard_draft(path)
            return _update(old, path, set() if drop else set(tables), set(tables) if force or drop else set())
    except (OSError, sqlite3.Error, DBAPIError) as error:
        cause = getattr(error, "strerror", None) or getattr(error, "orig", error)
        raise BuildError(f"cannot write {location.path}: {cause}. Its earlier tables are unchanged") from None


def _update(old: DatabaseFile, path: str, wanted: set[Table], discarded: set[Table]) -> list[Outcome]:
    found = _survey(old)
    kept = {table: store for table, store in found.sound.items() if table not in discarded}
    fresh = (wanted | (found.damaged.keys() - discarded)) - kept.keys()
    dropped = (found.sound.keys() | found.damaged.keys()) & (discarded - wanted)
    for table in discarded - wanted - dropped:
        notice(f"There is no table {table.name} to drop")
    outcomes = [Outcome(table, "dropped") for table in dropped]
    if not (fresh or dropped or found.file_fault):
        return [Outcome(table, "kept", store.entry.bytes) for table, store in kept.items()]
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise BuildError(f"cannot write {old.location.path}: it is read-only")
    _protect_additions(old, path, is_damaged=bool(found.damaged or found.file_fault))
    if found.file_fault:
        notice(f"{old.location.path} is damaged. Tables that can still be read and verified are kept")
    with replacing(path) as writer:
        for table in sorted([*kept, *fresh], key=lambda table: table.name):
            started = time.perf_counter()
            entry = _write_table(writer, table, kept.get(table))
            seconds = time.perf_counter() - started
            if table in kept:
                outcomes.append(Outcome(table, "kept", entry.bytes))
            else:
                outcomes.append(Outcome(table, "repaired" if table in found.damaged else "built", entry.bytes, seconds))
        old.close()  # Windows cannot replace an open file
    return outcomes


def _survey(old: DatabaseFile) -> Survey:
    if not os.path.exists(old.location.path) or (
        os.path.isfile(old.location.path) and not os.path.getsize(old.location.path)
    ):
        return Survey({}, {}, None)
    found = survey(old)
    if found.file_fault:
        return found
    # Salvage reads past some faults that stop a question, such as a file cut short.
    with closing(DatabaseFile(old.location)) as strict:
        try:
            strict.holds(None, CATALOGUE)
        except DamagedFileError as error:
            return found._replace(file_fault=error)
    return found


def _protect_additions(old: DatabaseFile, path: str, *, is_damaged: bool) -> None:
    """The new file has only our tables, so it must not silently take the place of one that someone has added to."""
    ours = {CATALOGUE.name, *(part.name for table in all_tables() for part in table.sql_tables)}
    names = []
    with suppress(DamagedFileError, MissingTableError):
        names = old.scan(None, "SELECT substr(name, 1, 64) FROM sqlite_master WHERE instr(sql, name) LIMIT 1000")
    added = sorted({name.decode(errors="replace") for (name,) in names} - ours)
    added = [name for name in added if not name.startswith("sqlite_")]
    if not added:
        return
    problem = f"{old.location.path} holds {quoted(added[0])}, which puzzlebase did not write"
    if not is_damaged:
        raise ForeignFileError(f"{problem} and a build would lose. Move that out, or name another file with --db")
    descriptor, copy = tempfile.mkstemp(".damaged", os.path.basename(path) + ".", os.path.dirname(path))
    os.close(descriptor)
    shutil.copy(path, copy)
    notice(f"{problem}, so the damaged file is saved as {copy}")


def _write_table(writer: Writer, table: Table, sound: Store | None) -> Entry:
    before = writer.bytes_written()
    write = writer.create(table)
    if sound:
        for index, rows in sound.stored_rows():
            write(index, rows)
        entry = sound.entry
    else:
        _announce_cost(table)
        with click.progressbar(
            length=_BAR_STEPS, label=table.name, file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as bar:
            entry = build_table(table, write, lambda share: bar.update(round(share * _BAR_STEPS)))
            bar.update(_BAR_STEPS)
    entry = entry._replace(bytes=writer.bytes_written() - before)
    writer.add_entry(entry)
    return entry


def _announce_cost(table: Table) -> None:
    if not table.goal:
        notice("solitaire takes up to about 300 MB of memory to build, and 65 MB of disk")
    elif table.goal.size.cells == 12:
        notice(f"{table.name} takes up to about 450 MB of memory to build, and 72 MB of disk")
