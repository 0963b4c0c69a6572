"""The reference for writers of games agrees with the source."""

import ast
import contextlib
import re

import pytest

from host_sim import new, paths
from host_sim.gamekit import registry, tours
from host_sim.gamekit.registry import rulebook
from tests.support import press, shows
from tools import reference, tutorial

PAGES = sorted(reference.FOLDER.glob("*.md"))
TEXT = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
ENTRIES = reference.ENTRY.findall(TEXT)

# Methods that only the console or the host's tools call
INTERNAL = {
    "Canvas": "set_language load_strings compose place begin_sprite erase_sprite",
    "Chance": "is_sound fork copy_to",
    "Match": "apply snapshot restore is_possible",
    "Table": "usual_verdict",
    "Notation": "state card apply",
    "Rulebook": "modules_with guide seed_random options",
}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_entries_are_up_to_date(page):
    assert page.read_text(encoding="utf-8") == reference.updated(page), "run: make reference"


def test_each_method_of_its_classes_has_one_entry():
    def is_covered(owner, method):
        bases = [ast.unparse(base) for base in reference.definitions()[owner].node.bases]
        return (
            f"{owner}.{method}" in ENTRIES
            or method in INTERNAL.get(owner, "").split()
            or any(is_covered(base, method) for base in bases if base in ENTRIES)
        )

    methods = [name.split(".") for name, each in reference.definitions().items() if each.is_method]
    public = [(owner, name) for owner, name in methods if owner in ENTRIES and name[0] != "_"]
    assert len(public) > 100 and len(ENTRIES) == len(set(ENTRIES))
    assert [method for method in public if not is_covered(*method)] == []


def assignments():
    """Yield each name that the reference's modules assign to, with the source of its value."""
    for module in reference.MODULES:
        for node in ast.walk(reference.parse(module)):
            if isinstance(node, ast.Assign | ast.AnnAssign):
                value = ast.unparse(node.value) if node.value else ""
                for target in getattr(node, "targets", None) or [node.target]:
                    for name in re.findall(r"\w+", ast.unparse(target)):
                        yield name, re.sub(r"^const\((.*)\)$", r"\1", value)


def test_its_tables_of_attributes_and_constants_have_the_sources_names_and_values():
    known = set(assignments())
    tables = re.findall(r"(?m)^\| (?:Attribute|Constant) .*\n.*\n((?:\|.*\n)+)", TEXT)
    assert len(tables) > 10
    for row in "".join(tables).splitlines():
        cells = [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", row)[1:-1]]
        for name in re.findall(r"`(\w+)`", cells[0]):
            values = {value for each, value in known if each == name}
            assert values, name
            assert len(cells) == 2 or not cells[1] or cells[1].strip("`") in values, name


def code_lines(source):
    """The code on one line, without its docstrings, blank lines and indentation."""
    return " ".join(re.sub(r'(?s)""".*?"""', "", source).split())


def test_each_example_is_from_a_game_that_the_tests_play(tmp_path):
    root = paths.PACKAGE.parent
    files = [*root.glob("docs/*/*.py"), *root.glob("firmware/tefuda/games/*/*.py")]
    sources = [path.read_text(encoding="utf-8") for path in files]
    with contextlib.chdir(tmp_path):
        folder = new.write(tutorial.GAME)
        for step in tutorial.steps().values():
            step.edit(folder)
            sources += [path.read_text(encoding="utf-8") for path in folder.glob("*.py")]
    code = "\n".join(map(code_lines, sources))
    examples = re.findall(r"(?s)```python\n(.*?)```", reference.ENTRY.sub("", TEXT))
    assert len(examples) > 25
    assert [example for example in examples if code_lines(example) not in code] == []


def test_its_trick_taking_example_plays_three_rounds_with_a_score_sheet_after_each(boot):
    with registry.including([paths.PACKAGE.parent / "docs/trumps"]):
        console, sheets = boot("trumps", opponent="sharp"), []
        for key_press in tours.playing_with_hints(console):
            press(console, [key_press])
            sheets += [n for n in (1, 2, 3) if shows(console, f"After round {n}")]
        assert sheets == [1, 2, 3] and sum(console.table.match.scores) == 15
        assert not console.system.errors


@pytest.mark.parametrize("game", ["klondike", "daifugo"])
def test_a_built_in_game_uses_only_what_the_reference_names(boot, game):
    table = boot(game).table
    bases = [kind for kind in type(table).__mro__ if kind.__module__.startswith("tefuda.ui")]
    classes = (*bases, type(table.match).__base__, type(table.match.chance))
    kit = {name for kind in classes for name in vars(kind) if not name.startswith("__")}
    kit |= vars(boot("sevens").table).keys() & vars(boot("pigs-tail").table).keys()
    used = set()
    for path in rulebook(game).folder.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Attribute):
                is_module = ast.unparse(node.value) in ("common", "pack", "sets")
                used |= {node.attr} if is_module or node.attr in kit else set()
            elif isinstance(node, ast.ImportFrom) and re.match(r"tefuda(?!.games)", node.module):
                used |= {alias.name for alias in node.names}
    for_types = {"Chance", "Session", "UserInterface"}
    assert len(used) > 50
    assert {name for name in used - for_types if not re.search(rf"\b{name}\b", TEXT)} == set()
