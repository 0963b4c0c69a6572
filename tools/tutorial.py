"""Reads the steps of the tutorial, so that a test and its screenshots can follow them."""

import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from host_sim import paths

PAGE = paths.PACKAGE.parent / "docs/writing/README.md"
GAME = "twenty"


class Step(NamedTuple):
    """One numbered section of the tutorial, as its Markdown."""

    text: str

    def blocks(self, language: str) -> list[str]:
        """List the code blocks in one language, such as "sh"."""
        return re.findall(rf"(?ms)^```{language}\n(.*?)^```", self.text)

    def commands(self) -> list[list[str]]:
        """List the commands to type, each split into its words."""
        return [shlex.split(line) for block in self.blocks("sh") for line in block.splitlines()]

    def edit(self, folder: Path) -> None:
        """Make the changes of each `diff` block, whose first line names a file of `folder`."""
        for block in self.blocks("diff"):
            heading, _, changes = block.partition("\n")
            path = folder / heading.removeprefix("# ")
            text = "\n" + path.read_text(encoding="utf-8")  # so that every line follows a newline
            for old, new in _replacements(changes):
                if text.count(old) != 1:
                    raise ValueError(f"{path.name} does not have these lines exactly once:{old}")
                text = text.replace(old, new)
            path.write_text(text[1:], encoding="utf-8")


def _replacements(changes: str) -> Iterator[tuple[str, str]]:
    """Yield the lines before and after each change. A line of `...` separates the changes."""
    for change in changes.split("\n...\n"):
        lines = change.splitlines()
        old = "".join(f"\n{line[1:]}" for line in lines if not line.startswith("+"))
        new = "".join(f"\n{line[1:]}" for line in lines if not line.startswith("-"))
        yield old + "\n", new + "\n"


def steps() -> dict[int, Step]:
    """Return the tutorial's steps, by their numbers."""
    sections = re.findall(r"(?ms)^## (\d+)\.(.*?)(?=^## )", PAGE.read_text(encoding="utf-8"))
    return {int(number): Step(text) for number, text in sections}
