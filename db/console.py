"""What the two commands share: the --db option, and ending without a traceback."""

from __future__ import annotations

import gc
import io
import os
import sys
from contextlib import suppress
from typing import NoReturn

import click

from puzzlebase.db.errors import PuzzlebaseError

CONTEXT_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
DB_HELP = "The database. Default: $PUZZLEBASE_DB, else a file in your cache folder."
version_option = click.version_option(None, "--version", package_name="puzzlebase", message="puzzlebase %(version)s")

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # what a shell reports for SIGINT and SIGPIPE


def notice(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class Guarded(click.Command):
    """Ends quietly on Ctrl-C or a closed pipe, which click would report with status 1, our word for "no"."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except PuzzlebaseError as error:
            notice(f"Error: {error}")
            ctx.exit(error.exit_status)
        except KeyboardInterrupt:
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            ctx.exit(_PIPE_CLOSED)
        except OSError as error:
            notice(f"Error: {error.filename or 'input or output'}: {error.strerror}")
            ctx.exit(2)
        except MemoryError:
            notice("Error: out of memory")
            ctx.exit(3)


def run(command: click.Command) -> NoReturn:
    # Nothing here multiplies matrices, and starting OpenBLAS's threads slows NumPy's import.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    gc.freeze()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", newline="\n")
    status = 0
    try:
        command.main()
    except SystemExit as stop:
        status = int(stop.code or 0)
    with suppress(OSError):
        sys.stdout.flush()
    # Files are closed by now. Tearing down the interpreter would add a tenth to a question's time.
    os._exit(status)
