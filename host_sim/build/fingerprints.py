"""Short checksums of the code. Linked consoles compare them to see that their rules agree.

A checksum covers only code that can change a match or a frame on the cable. It is taken from the
syntax tree, so comments, layout, docstrings, type annotations and the names of local variables do
not count.
"""

import ast
import re
import zlib
from functools import cache

from host_sim.build.guide import Guide
from host_sim.build.layout import GAMES_PACKAGE, Layout, game_files

_SHARED = set("pack chance match sets opponent referee games/scale games/search".split())
_LINK = {f"shell/link/{name}" for name in ("frames", "connection", "session", "matchmaker")}
_PLAYING = ("__init__", "rules", "classic", "sensible", "sharp")  # of a game's modules


class _Normaliser(ast.NodeTransformer):
    """Removes from a syntax tree whatever has no effect when the code runs."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Pass(self, node: ast.Pass) -> None:
        return None

    def visit_If(self, node: ast.If) -> ast.AST | None:
        return None if ast.unparse(node.test) == "TYPE_CHECKING" else self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        return None if ast.unparse(node.targets[0]) == "TYPE_CHECKING" else self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and self.generic_visit(ast.Assign([node.target], node.value))

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """Drop the return type, and number the local variables in the order of their first use."""
        node.returns = None
        self.generic_visit(node)
        inside = list(ast.walk(node))
        names = [each for each in inside if isinstance(each, ast.Name)]
        kept = {each.arg for each in inside if isinstance(each, ast.arg)}
        kept |= {name for each in inside if isinstance(each, ast.Global) for name in each.names}
        assigned = [each.id for each in names if isinstance(each.ctx, ast.Store)]
        variables = [name for name in dict.fromkeys(assigned) if name not in kept]
        for each in names:
            each.id = f"#{variables.index(each.id)}" if each.id in variables else each.id
        return node


def _outline(node: object) -> object:
    """Return a syntax tree as nested lists. Unlike `ast.dump`, it is the same in every Python."""
    if isinstance(node, list):
        return [_outline(each) for each in node]
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.AST):
        fields = (value for _, value in ast.iter_fields(node) if value not in (None, []))
        return [type(node).__name__, *map(_outline, fields)]
    return node


def _parse(source: str) -> ast.Module:
    """Return a syntax tree, or an empty one. The compiler reports bad syntax, with its file."""
    try:
        return ast.parse(source)
    except SyntaxError:
        return ast.Module([], [])


@cache
def _behaviour(source: str) -> str:
    return ascii(_outline(_Normaliser().visit(_parse(source))))


@cache
def _imported_words(source: str) -> set[str]:
    """Return every word in the imports that a module runs. Some are the names of modules."""
    nodes = ast.walk(_Normaliser().visit(_parse(source)))
    imports = [node for node in nodes if isinstance(node, (ast.Import, ast.ImportFrom))]
    return set(re.findall(r"\w+", " ".join(map(ast.unparse, imports))))


def _fingerprint(*texts: str) -> int:
    return zlib.crc32("".join(texts).encode()) & 0x3FFF


def of_firmware(layout: Layout) -> int:
    """Return the fingerprint of the code that all linked matches use."""
    files = (f"tefuda/{name}.py" for name in sorted(_SHARED | _LINK))
    return _fingerprint(*(_behaviour(layout.read(file)) for file in files))


def of_game(layout: Layout, guide: Guide) -> tuple[int, int]:
    """Return the fingerprints of a game's name and of its code.

    That code is its rules, its computer players, and all of the game that they import.
    """
    folder = layout.folder(guide.game)
    sources = {
        path: layout.read(f"{GAMES_PACKAGE}/{folder.name}/{path.relative_to(folder).as_posix()}")
        for path in game_files(folder)
    }
    used = [path for path in sources if path.stem in _PLAYING or "STRATEGIES" in sources[path]]
    for path in used:  # the list grows as more are found
        words = _imported_words(sources[path])
        used += [other for other in sources if other.stem in words and other not in used]
    code = (_behaviour(sources[path]) for path in sources if path in used)
    return _fingerprint(guide.game), _fingerprint(guide.choices().hex(), *code)
