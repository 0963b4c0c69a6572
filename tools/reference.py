"""Copy signatures and docstrings from the source into the manual's reference: `make reference`.

In those pages, a heading such as "### `Match.deal`" or "### `pack.count`" starts an entry. The text
under it is replaced, as far as the next heading or a paragraph that starts with "For example".
"""

import ast
import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from host_sim import paths

FOLDER = paths.PACKAGE.parent / "docs/writing/reference"
MODULES = """
    tefuda.pack tefuda.chance tefuda.match tefuda.sets tefuda.games.search tefuda.baked
    tefuda.hw.keys
    tefuda.ui.art tefuda.ui.canvas tefuda.ui.cards tefuda.ui.columns tefuda.ui.faces tefuda.ui.hand
    tefuda.ui.hand_table tefuda.ui.motion tefuda.ui.screen tefuda.ui.selection tefuda.ui.set_table
    tefuda.ui.table tefuda.ui.words
    host_sim.arena.lesson host_sim.arena.players host_sim.errors host_sim.gamekit.registry
    host_sim.gamekit.rulebook host_sim.gamekit.tours host_sim.records.notation
""".split()
ENTRY = re.compile(r"(?ms)^### `([\w.]+)`\n.*?(?=^##+ |^For example|\Z)")


class Definition(NamedTuple):
    """A class, function or method, and the module that it is in."""

    node: ast.ClassDef | ast.FunctionDef
    module: str
    is_method: bool = False


def parse(module: str) -> ast.Module:
    """Return the syntax tree of a module of the firmware or the host, or else of its stub file."""
    root = paths.FIRMWARE if module.startswith("tefuda") else paths.PACKAGE.parent
    (path,) = root.glob(module.replace(".", "/") + ".py*")
    return ast.parse(path.read_bytes())


@cache
def definitions() -> dict[str, Definition]:
    """Return every definition in MODULES, by the name that its entry would have."""
    found = {}
    for module in MODULES:
        for node in parse(module).body:
            if isinstance(node, ast.FunctionDef):
                found[f"{module.rpartition('.')[2]}.{node.name}"] = Definition(node, module)
            elif isinstance(node, ast.ClassDef):
                found[node.name] = Definition(node, module)
                for member in node.body:
                    if isinstance(member, ast.FunctionDef):
                        found[f"{node.name}.{member.name}"] = Definition(member, module, True)
    return found


def _signature(node: ast.ClassDef | ast.FunctionDef) -> str:
    if isinstance(node, ast.ClassDef):
        bases = ", ".join(map(ast.unparse, node.bases))
        return f"class {node.name}" + (f"({bases})" if bases else "")
    parameters = re.sub(r"^self(, )?|: int\b(?! \|)", "", ast.unparse(node.args))
    result = ast.unparse(node.returns) if node.returns else "None"
    signature = f"{node.name}({parameters})" + f" -> {result}" * (result != "None")
    return signature.replace("'", "")  # quoted types lose their quotes


def _paragraphs(node: ast.ClassDef | ast.FunctionDef) -> Iterator[str]:
    """Yield a docstring's paragraphs, as far as any list or example. The pages have their own."""
    docstring = ast.get_docstring(node)
    if not docstring:
        raise ValueError(f"{node.name} has no docstring")
    return takewhile(lambda text: not re.search(r":$|(?m:^  )", text), docstring.split("\n\n"))


def _entry(heading: re.Match[str]) -> str:
    node, module, is_method = definitions()[heading[1]]
    code = f"`{_signature(node)}`" + ("" if is_method else f" in `{module}`")
    return "\n\n".join([f"### `{heading[1]}`", code, *_paragraphs(node)]) + "\n\n"


def updated(page: Path) -> str:
    """Return the text of a page, with each entry made afresh from the source."""
    return ENTRY.sub(_entry, page.read_text(encoding="utf-8")).rstrip() + "\n"


if __name__ == "__main__":
    for page in FOLDER.glob("*.md"):
        page.write_text(updated(page), encoding="utf-8")
