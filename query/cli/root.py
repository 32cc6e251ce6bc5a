"""The top-level group."""

from __future__ import annotations

from importlib import import_module

import click

from puzzlebase.db.command import CONTEXT_SETTINGS, Guarded, version_option
from puzzlebase.query.cli.options import db_option

_MODULES = {"sliding": "sliding", "solitaire": "solitaire", "judge": "judge", "info": "file", "verify": "file"}


class _LazyGroup(Guarded, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        found: click.Command = getattr(import_module(f"puzzlebase.query.cli.{_MODULES[cmd_name]}"), cmd_name)
        return found


@click.group("puzzlebase", cls=_LazyGroup, context_settings=CONTEXT_SETTINGS)
@db_option
@version_option
def command() -> None:
    """Exact answers for sliding puzzles and Solitaire, from a tablebase.

    \b
    Example: puzzlebase sliding distance 867254301
    """
