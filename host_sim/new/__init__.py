"""`tefuda new`: a small game that already plays, to be made into one's own."""

import keyword
import re
from pathlib import Path
from string import Template

from host_sim.errors import BadInput

_TEMPLATE = Path(__file__).with_name("template")
_LONGEST_NAME = 24
_TITLE_LETTERS = 12  # so that the widest fit the launcher


def write(name: str, taken: set[str]) -> Path:
    """Make ./NAME, and return it."""
    folder = Path(name.strip().lower().replace("-", "_"))
    if not re.fullmatch(r"[a-z][a-z0-9_]*", str(folder)) or keyword.iskeyword(str(folder)):
        raise BadInput(f"{name!r} cannot name a game; use letters, digits and _, as in crazy_eights")
    if len(folder.name) > _LONGEST_NAME:
        raise BadInput(f"a game's name may have {_LONGEST_NAME} letters at most")
    game = folder.name.replace("_", "-")
    if game in taken:
        raise BadInput(f"the console has a use for the name {game} already; choose another")
    if folder.exists():
        raise BadInput(f"{folder} exists already; choose another name, or move it")
    title = folder.name.replace("_", " ").title()[:_TITLE_LETTERS].strip()
    folder.mkdir()
    for path in _TEMPLATE.glob("*.py.txt"):
        text = Template(path.read_text(encoding="utf-8")).substitute(title=title, game=game)
        (folder / path.stem).write_text(text, encoding="utf-8")
    return folder
