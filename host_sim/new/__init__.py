"""`tefuda new`: writes a small working game from `template/`, as a start for one's own."""

from pathlib import Path
from string import Template

from host_sim.build.layout import Layout, name_of
from host_sim.errors import BadInput
from host_sim.gamekit.discovery import check_name

_TEMPLATE = Path(__file__).with_name("template")
_TITLE_LETTERS = 12  # so that a title of the widest letters fits the launcher


def write(name: str) -> Path:
    """Write a new game to the folder ./NAME, and return that folder."""
    name = name.strip().lower().replace("-", "_")
    check_name(name)
    folder, game = Path(name), name_of(name)
    if game in Layout().games:
        raise BadInput(f"{game} is a built-in game; give the folder another name")
    if folder.exists():
        raise BadInput(f"{folder} exists already; choose another name, or move it")
    title = folder.name.replace("_", " ").title()[:_TITLE_LETTERS].strip()
    folder.mkdir()
    for path in _TEMPLATE.glob("*.py.txt"):
        text = Template(path.read_text(encoding="utf-8")).substitute(title=title, game=game)
        (folder / path.stem).write_text(text, encoding="utf-8")
    return folder
