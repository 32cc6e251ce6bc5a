"""Ask a puzzlebase database questions. Start with `open_database`."""

from puzzlebase.db.errors import (
    BuildError,
    DamagedFileError,
    ForeignFileError,
    InputError,
    MissingTableError,
    NewerFormatError,
    PuzzlebaseError,
)
from puzzlebase.query.database import Database, open_database

__all__ = [
    "BuildError",
    "DamagedFileError",
    "Database",
    "ForeignFileError",
    "InputError",
    "MissingTableError",
    "NewerFormatError",
    "PuzzlebaseError",
    "open_database",
]
