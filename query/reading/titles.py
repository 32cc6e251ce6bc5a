"""Telling a title or header from a case, so that a mistyped case is never skipped."""

from __future__ import annotations

import re

from puzzlebase.db.board_text import words_of
from puzzlebase.db.console import notice
from puzzlebase.db.errors import InputError, quoted

MOST_TITLE_LINES = 20
_DATE_OR_TIME = r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\d\d?:\d\d(:\d\d)?"


def is_title(line: str) -> bool:
    """A title has words, and little that could be a tile, a square or a packed board."""
    words = words_of(re.sub(_DATE_OR_TIME, " ", line))
    cells = [word for word in words if re.fullmatch(r"[-+]?\d\d?|[xX_.]|[a-hA-H][1-8]", word)]
    if 2 * len(cells) > len(words) or len(cells) - sum(word[0].isalpha() for word in cells) >= 4:
        return False
    if any(len(set(re.findall(r"\d", word))) >= 5 or 2 * len(re.findall(r"\d", word)) > len(line) for word in words):
        return False
    if len(words) in (4, 8) and all(re.fullmatch(r"\w\d+", word) for word in words):
        # `c1,c2,c3,c4,c5,c6,c7,c8` could be squares as well, and was turned down above.
        return len({word[0] for word in words}) == 1
    has_word = re.search(r"[^\W\d_]{2}", " ".join(words))
    return bool(has_word or (len(words) >= 4 and all(word[0].isalpha() for word in words))) and "\0" not in line


class Titles:
    """The lines skipped at the top of an input."""

    def __init__(self) -> None:
        self._lines: list[tuple[int, str]] = []
        self._at_top = True

    def skips(self, number: int, line: str) -> bool:
        """Give this each line that is not empty, in order."""
        if not self._at_top:
            return False
        if len(self._lines) < MOST_TITLE_LINES and is_title(line):
            self._lines.append((number, line))
            return True
        self._at_top = False
        for title_number, title in self._lines:
            notice(f"Skipped line {title_number} as a title: {quoted(title.strip())}")
        return False

    def finish(self) -> None:
        """Words with nothing after them were no title."""
        if self._at_top and self._lines:
            number, line = self._lines[0]
            raise InputError(f"{quoted(line.strip())} is not a puzzle, and none follows it").at_line(number)


def without_titles(text: str) -> str:
    """Titles become empty lines, so that the others keep their numbers."""
    lines = text.splitlines()
    if len(lines) == 1:
        return text
    titles = Titles()
    kept = ["" if words_of(line) and titles.skips(number, line) else line for number, line in enumerate(lines, 1)]
    titles.finish()
    return "\n".join(kept)
