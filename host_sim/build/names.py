"""Static analysis of a module's names: which are constants, which imports and which variables."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from importlib.util import resolve_name
from typing import Any

from host_sim.build.scopes import TYPE_CHECKING, Scope, Scopes, bound_name
from host_sim.errors import Failure

Constants = Mapping[str, object]

IS_BUILD_TIME = "__build_time__"  # a key among a module's names, if it stays off the Pico
VARIABLE = object()  # any value that is not known until run time


@dataclass(frozen=True)
class Imported:
    """The value of a name that is a module, or a member of one that the build cannot see into."""

    name: str


CONST = Imported("micropython.const")


def is_constant(value: object) -> bool:
    return value is not VARIABLE and not isinstance(value, Imported)


def only_constants(names: Constants) -> dict[str, object]:
    return {name: value for name, value in names.items() if is_constant(value)}


def suggestion(name: str, known: Iterable[str]) -> str:
    """Return "; did you mean X?" if a known name is close to `name`, or else ""."""
    close = get_close_matches(name, list(known), 1, 0.75)
    return f"; did you mean {close[0]}?" if close else ""


class Names(Mapping[str, object]):
    """Maps each global name of a module to its constant value, an `Imported` or `VARIABLE`.

    Values are worked out on demand, so that modules may import each other. `names_in(module)` gives
    the names of another module, and `file` is this one's name in error messages.
    """

    def __init__(
        self, source: str, names_in: Callable[[str], Constants], package: str, file: str
    ) -> None:
        self.source, self.names_in, self.package, self.file = source, names_in, package, file
        try:
            self.tree = ast.parse(source)
        except SyntaxError as error:
            raise Failure(f"{file}, line {error.lineno or 1}: {error.msg}") from error
        self.scopes = Scopes(self.tree)
        self.folded = ""  # for `Source` to keep the folded source in
        self._known: dict[tuple[Scope, str], object] = {}
        self._pending: set[tuple[Scope, str]] = set()

    def __iter__(self) -> Iterator[str]:
        starred = [name for star in self.scopes.stars for name in self.starred(star)]
        return iter(dict.fromkeys([*self.scopes.module.bindings, *starred]))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, name: str) -> object:
        return self._look_up(self.scopes.module, name)

    def failure(self, node: ast.stmt | ast.expr, message: str) -> Failure:
        """Return an error that names this file and the node's line."""
        return Failure(f"{self.file}, line {node.lineno}: {message}")

    def origin(self, node: ast.ImportFrom) -> str:
        """Return the absolute name of the module in a `from` import."""
        try:
            return resolve_name("." * node.level + (node.module or ""), self.package)
        except ImportError as error:
            raise self.failure(node, str(error)) from error

    def starred(self, node: ast.ImportFrom) -> list[str]:
        """List the names that a `from module import *` binds."""
        return [name for name in self.names_in(self.origin(node)) if self._star_imports(node, name)]

    def _star_imports(self, star: ast.ImportFrom, name: str) -> bool:
        names = self.names_in(self.origin(star))
        exported = names.exported() if isinstance(names, Names) else None
        return (name[0] != "_" if exported is None else name in exported) and name in names

    def exported(self) -> list[object] | None:
        """Return the module's `__all__`, or None if it has no literal one."""
        written = self.scopes.module.bindings.get("__all__", [None])[0]
        if not isinstance(written, (ast.List, ast.Tuple)):
            return None
        return [getattr(each, "value", None) for each in written.elts]

    def is_build_time(self, value: object) -> bool:
        """Return whether a value is a module that exists only at build time, such as `words`."""
        return isinstance(value, Imported) and IS_BUILD_TIME in self.names_in(value.name)

    def variable(self, name: str, node: ast.AST) -> object:
        """Return the value that `name` has in the scope of `node`, a Name or an import's alias."""
        try:
            return self._look_up(self.scopes.owner(name, node), name)
        except KeyError:
            return CONST if name == "const" else VARIABLE  # MicroPython needs no import for it

    def value(self, node: ast.AST) -> object:
        """Return an expression's constant value, an `Imported` or `VARIABLE`."""
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            return self.variable(node.id, node)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
            owner = self.value(node.value)
            return self._member(owner.name, node.attr) if isinstance(owner, Imported) else VARIABLE
        if isinstance(node, ast.Call) and self.value(node.func) == CONST:
            try:
                return eval(self.unparse_folded(*node.args), {})
            except (NameError, TypeError, ValueError, ArithmeticError, LookupError) as error:
                raise self.failure(node, f"{ast.unparse(node)} is not a constant") from error
        return VARIABLE

    def imported(self, alias: ast.alias) -> object:
        """Return the value that one name of an import statement gets."""
        statement = self.scopes.statement[alias]
        if isinstance(statement, ast.ImportFrom):
            return self._member(self.origin(statement), alias.name)
        return Imported(alias.name if alias.asname else bound_name(alias))

    def unparse_folded(self, expression: ast.AST) -> str:
        """Return an expression's source, with its constants replaced by literals."""

        def copy(node: Any) -> Any:
            if isinstance(node, list):
                return [copy(each) for each in node]
            if not isinstance(node, ast.AST):
                return node
            value = self.value(node)
            if is_constant(value):
                return ast.parse(repr(value), mode="eval").body
            return type(node)(**{field: copy(each) for field, each in ast.iter_fields(node)})

        return ast.unparse(copy(expression))

    def _member(self, module: str, name: str) -> object:
        if (module, name) == ("typing", TYPE_CHECKING):
            return False
        return self.names_in(module).get(name, Imported(f"{module}.{name}"))

    def _look_up(self, scope: Scope, name: str) -> object:
        key = scope, name
        if key in self._pending:  # as when a package imports its own submodule
            raise KeyError(name)
        if key not in self._known:
            self._pending.add(key)
            try:
                self._known[key] = self._resolve(scope, name)
            finally:
                self._pending.remove(key)
        return self._known[key]

    def _resolve(self, scope: Scope, name: str) -> object:
        """Return a name's value if all its bindings agree on one, or else `VARIABLE`.

        A class attribute is always `VARIABLE`, since it must exist at run time. Raise KeyError if
        nothing binds the name.
        """
        if scope.is_class:
            return VARIABLE
        values = [self._bound_to(name, each) for each in scope.bindings.get(name, [])]
        for star in self.scopes.stars if scope is self.scopes.module else ():
            if self._star_imports(star, name):
                values.append(self._member(self.origin(star), name))
        if not values:
            raise KeyError(name)
        return values[0] if len(set(map(repr, values))) == 1 else VARIABLE

    def _bound_to(self, name: str, binding: ast.expr | ast.alias | None) -> object:
        """Return the value that one binding gives to a name."""
        if isinstance(binding, ast.alias):
            return self.imported(binding)
        if name == TYPE_CHECKING:
            return False
        value = self.value(binding) if binding else VARIABLE
        # Only `const` makes a constant: other modules may assign to a plain `speed = FAST`.
        return value if isinstance(binding, ast.Call) or not is_constant(value) else VARIABLE
