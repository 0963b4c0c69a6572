"""Finds the imports and names that would fail on the Pico, even on lines that seldom run."""

from __future__ import annotations

import ast
from collections.abc import Mapping

from host_sim.build.names import CONST, Imported, Names, is_constant, suggestion
from host_sim.build.scopes import children
from host_sim.build.source import Source
from host_sim.sim.stdlib import BUILTINS

_PREDEFINED = BUILTINS | {"__name__", "__file__", "__class__", "const"}


class NameChecker:
    """Walks one module, and raises a `Failure` at the first name that the Pico would lack.

    `provided` has the simulator's versions of MicroPython's built-in modules, by name.
    """

    def __init__(self, source: Source, names: Names, provided: Mapping[str, object]) -> None:
        self.source, self.names, self.provided = source, names, provided

    def check(self, node: ast.AST) -> None:
        """Check a node and all below it, except in a `try` that expects a missing name."""
        if isinstance(node, ast.Import):
            for alias in node.names:
                self._check_module(node, alias.name)
        elif isinstance(node, ast.ImportFrom) and node.module != "__future__":
            self._check_import_from(node)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            self._check_name(node)
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
            owner = self.names.value(node.value)
            if isinstance(owner, Imported):
                self._check_member(node, owner.name, node.attr)
        expected = node.body if isinstance(node, ast.Try) and _catches_missing_names(node) else []
        for child in children(node):
            if child not in expected:
                self.check(child)

    def _members(self, module: str) -> list[str] | None:
        """List the names in a module, or return None if there is no such module."""
        if module in self.provided:
            return dir(self.provided[module])
        names = self.source.names(module)
        return list(names) if names or self.source.file(module) else None

    def _check_module(self, node: ast.stmt, module: str) -> None:
        if self._members(module) is not None:
            return
        if module == "tefuda.baked":
            problem = "tefuda.baked is only for words.py, guide.py and art.py"
        elif module.partition(".")[0] == "tefuda":
            problem = f"there is no module {module}"
        elif self.source.file(f"{self.names.package}.{module}"):
            problem = f"{module} is the game's own module; write `from . import {module}`"
        else:
            available = ", ".join(sorted(self.provided))
            problem = f"a game on MicroPython has no module {module}; it has {available}"
        raise self.names.failure(node, problem)

    def _check_import_from(self, node: ast.ImportFrom) -> None:
        module = self.names.origin(node)
        for alias in node.names:
            value = self.names.imported(alias)
            if not is_constant(value) and value != CONST:
                self._check_module(node, module)
                if alias.name != "*":
                    self._check_member(node, module, alias.name)

    def _check_member(self, node: ast.stmt | ast.expr, module: str, name: str) -> None:
        members = self._members(module)
        if members is None or name in members or name.startswith("__"):
            return
        if self._members(f"{module}.{name}") is None:
            owner = f"on the console, {module}" if module in self.provided else module
            raise self.names.failure(node, f"{owner} has no {name}{suggestion(name, members)}")

    def _check_name(self, node: ast.Name) -> None:
        name, scopes = node.id, self.names.scopes
        if name in _PREDEFINED or name in scopes.owner(name, node).bindings or name in self.names:
            return
        if not any(name in dir(self.provided.get(star.module or "")) for star in scopes.stars):
            known = [*scopes.visible(node), *self.names, *BUILTINS]
            is_module = self.source.file(f"{self.names.package}.{name}")
            advice = f"; add `from . import {name}`" if is_module else suggestion(name, known)
            raise self.names.failure(node, f"{name} is not defined, here or by MicroPython{advice}")


def _catches_missing_names(node: ast.Try) -> bool:
    caught = " ".join(ast.unparse(each.type) for each in node.handlers if each.type)
    return any(error in caught for error in ("ImportError", "NameError", "AttributeError"))
