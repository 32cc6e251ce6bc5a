"""One build of a file at a time."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress


@contextmanager
def build_lock(path: str, on_wait: Callable[[], None]) -> Iterator[None]:
    """Hold an exclusive lock on a side file, and remove the file afterwards.

    SQLite does the locking, since its locks work on every platform and end with the process, however it dies.
    """
    lock_path = path + ".puzzlebase-lock"
    has_waited = False
    while True:
        with (
            open(lock_path, "ab") as opened,
            closing(sqlite3.connect(lock_path, timeout=0, isolation_level=None)) as connection,
        ):
            while not _try_lock(connection):
                if not has_waited:
                    on_wait()
                has_waited = True
                connection.execute("PRAGMA busy_timeout = 200")
            # The last holder removes the file, and a lock on a removed file keeps nobody out.
            if not _is_named(opened.fileno(), lock_path):
                continue
            try:
                yield
            finally:
                with suppress(OSError):
                    os.remove(lock_path)
            return


def _try_lock(connection: sqlite3.Connection) -> bool:
    try:
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def _is_named(descriptor: int, path: str) -> bool:
    try:
        return os.path.samestat(os.fstat(descriptor), os.stat(path))
    except FileNotFoundError:
        return False
