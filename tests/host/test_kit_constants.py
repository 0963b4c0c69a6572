"""The build folds the kit's constants into each game file, so their values may never change."""

import ast
import json
from pathlib import Path

from host_sim.build.game_file import KIT_VERSION
from host_sim.build.layout import Layout
from host_sim.build.source import Source

FIXTURES = Path(__file__).parents[1] / "fixtures"
KIT = ("pack", "chance", "match", "sets", "opponent", "referee", "seats", "hw/keys", "ui/")
KIT += ("games/scale", "games/search")


def kit_constants():
    """Those that the kit defines. Pictures are left out, since a game that uses one has a copy."""
    source, found = Source(Layout()), {}
    for file in source.layout.python_files():
        if file.removeprefix("tefuda/").startswith(KIT):
            module = file.removesuffix(".py").replace("/", ".")
            nodes = ast.walk(ast.parse(source.layout.read(file)))
            imported = {node.name for node in nodes if isinstance(node, ast.alias)}
            for name, value in source.constants(module).items():
                is_public = name[0] != "_" and name not in {*imported, "TYPE_CHECKING"}
                if is_public and not repr(value).lstrip("(").startswith("b"):
                    found[f"{module}.{name}"] = repr(value)
    return found


def recorded(version):
    return json.loads((FIXTURES / f"kit-{version}/constants.json").read_text())


def test_every_constant_keeps_the_value_that_game_files_have():
    for version in range(1, KIT_VERSION + 1):
        assert recorded(version).items() - kit_constants().items() == set()


def test_a_new_constant_comes_with_a_new_version_of_the_kit():
    """docs/developing/file-formats.md says how to add one."""
    assert kit_constants().keys() - recorded(KIT_VERSION).keys() == set()


if __name__ == "__main__":
    print(json.dumps(kit_constants(), indent=1, sort_keys=True))
