"""The top-level group and the entry point."""

from __future__ import annotations

from importlib import import_module
from typing import NoReturn

import click

from puzzlebase.db import console
from puzzlebase.query.cli.options import db_option

_MODULES = {"sliding": "sliding", "solitaire": "solitaire", "judge": "judge", "info": "file", "verify": "file"}


class _LazyGroup(console.Guarded, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        found: click.Command = getattr(import_module(f"puzzlebase.query.cli.{_MODULES[cmd_name]}"), cmd_name)
        return found


@click.group("puzzlebase", cls=_LazyGroup, context_settings=console.CONTEXT_SETTINGS)
@db_option
@console.version_option
def command() -> None:
    """Exact answers for sliding puzzles and Solitaire, from a tablebase.

    \b
    Example: puzzlebase sliding distance 867254301
    """


def main() -> NoReturn:
    console.run(command)
