"""The manual's links lead somewhere, and its reference has what a whole game needs."""

import ast
import re
from pathlib import Path

import pytest

from host_sim.gamekit.registry import rulebook

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_finds_its_file_and_its_heading(page):
    for link in re.findall(r"\]\((?!https?:)(\S+?)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_klondike_uses_only_what_the_game_interface_names(boot):
    page = (ROOT / "docs/game-interface.md").read_text(encoding="utf-8")
    table = boot("klondike").table
    classes = (*type(table).__mro__[2:-1], type(table.match).__base__, type(table.match.chance))
    kit = {name for kind in classes for name in vars(kind) if not name.startswith("__")}
    kit |= vars(boot("sevens").table).keys() & vars(boot("pigs-tail").table).keys()
    used = set()
    for path in rulebook("klondike").folder.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Attribute):
                is_module = ast.unparse(node.value) in ("common", "pack")
                used |= {node.attr} if is_module or node.attr in kit else set()
            elif isinstance(node, ast.ImportFrom) and re.match(r"tefuda(?!.games)", node.module):
                used |= {alias.name for alias in node.names}
    for_types = {"Chance", "Session", "UserInterface"}
    assert len(used) > 50
    assert {name for name in used - for_types if not re.search(rf"\b{name}\b", page)} == set()
