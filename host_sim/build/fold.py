"""Constant folding across modules.

MicroPython folds `const()` only inside one module; an imported constant costs a name, a
dictionary entry and a look-up at each use. Here every use becomes a literal, imports become
absolute, and what exists only for the type checker is dropped.
"""

from __future__ import annotations

import ast
from collections.abc import Callable

from host_sim.build.editor import Editor
from host_sim.build.names import CONST, Imported, Names, is_constant, only_constants, suggestion
from host_sim.build.names import Constants as Constants
from host_sim.build.scopes import bound_name, children, targets, type_checking_branch

BOARD = "tefuda.board"


def fold(
    source: str, names_in: Callable[[str], Constants], package: str = "", file: str = "source"
) -> tuple[str, dict[str, object]]:
    """Return the folded source and its constants."""
    names = Names(source, names_in, package, file)
    return folded(names), only_constants(names)


def folded(names: Names) -> str:
    editor = _ConstantFolder(names)
    editor.visit(names.tree)
    return editor.edited()


def has_code(text: str) -> bool:
    idle = (ast.Module, ast.Pass, ast.Expr, ast.Constant, ast.If)
    return not all(isinstance(node, idle) for node in ast.walk(ast.parse(text)))


class _ConstantFolder(Editor):
    def __init__(self, names: Names) -> None:
        super().__init__(names.source)
        self.names = names
        self.exported = names.exported() or []  # `import *` will look for these

    def visit(self, node: ast.AST) -> None:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            parts = [part for alias in node.names for part in self._import(node, alias)]
            self.replace(node, "; ".join(parts) or "pass")
        elif isinstance(node, (ast.Assign, ast.AnnAssign)) and self._is_folded_assignment(node):
            self.replace(node, "pass")
        elif isinstance(node, ast.JoinedStr):
            self._f_string(node)
        elif not (isinstance(node, ast.expr) and self._literal(node)):
            for statement in type_checking_branch(node) if isinstance(node, ast.If) else ():
                self._blank(statement)
            for child in children(node):
                self.visit(child)

    def _blank(self, statement: ast.stmt) -> None:
        if isinstance(statement, ast.If):  # it may be an `elif`
            self.replace(statement.test, "False")
            for inner in statement.body + statement.orelse:
                self._blank(inner)
            return
        for decorator in getattr(statement, "decorator_list", [])[:1]:
            statement.lineno = decorator.lineno
        self.replace(statement, "pass")

    def _is_folded_value(self, value: object) -> bool:
        return is_constant(value) or value == CONST or self.names.is_baked(value)

    def _is_folded(self, name: str, node: ast.AST) -> bool:
        return name not in self.exported and self._is_folded_value(self.names.variable(name, node))

    def _is_folded_assignment(self, node: ast.Assign | ast.AnnAssign) -> bool:
        return all(
            isinstance(target, ast.Name) and self._is_folded(target.id, target)
            for target in targets(node)
        )

    def _literal(self, node: ast.expr) -> bool:
        value = self.names.value(node)
        if is_constant(value):
            self.replace(node, repr(value))
            return True
        if isinstance(node, ast.Attribute):
            self._check_member(node, self.names.value(node.value), node.attr)
        self._check_use(node, value)
        return False

    def _is_text_or_art(self, value: object) -> bool:
        """Not the board, whose names differ with its wiring, and may be missing where unused."""
        return self.names.is_baked(value) and value != Imported(BOARD)

    def _check_member(self, node: ast.stmt | ast.expr, module: object, name: str) -> None:
        if isinstance(module, Imported) and self._is_text_or_art(module):
            advice = suggestion(name, self.names.names_in(module.name))
            raise self.names.failure(node, f"{module.name} has no constant {name}{advice}")

    def _check_use(self, node: ast.stmt | ast.expr, value: object) -> None:
        if isinstance(value, Imported) and self._is_text_or_art(value):
            problem = f"{value.name} runs at build time, so only its constants can be used"
            raise self.names.failure(node, problem)

    def _import(self, node: ast.Import | ast.ImportFrom, alias: ast.alias) -> list[str]:
        """What is left of one name of an import."""
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            return []  # MicroPython lacks it, and never evaluates annotations
        if isinstance(node, ast.ImportFrom) and alias.name == "*":
            return self._star(node, alias)
        name, value = bound_name(alias), self.names.imported(alias)
        if self._is_folded(name, alias):
            return []
        if is_constant(value):
            return [f"{name} = {value!r}"]
        self._check_use(node, value)
        if isinstance(node, ast.ImportFrom):
            self._check_member(node, Imported(self.names.origin(node)), alias.name)
            return [f"from {self.names.origin(node)} import {ast.unparse(alias)}"]
        if self.names.is_baked(Imported(alias.name)):
            return [f"import {alias.name.rpartition('.')[0]}"]
        return [f"import {ast.unparse(alias)}"]

    def _star(self, node: ast.ImportFrom, alias: ast.alias) -> list[str]:
        module = self.names.origin(node)
        their_names = self.names.names_in(module)
        variables = [
            f"{name} = {their_names[name]!r}"
            for name in self.names.starred(node)
            if is_constant(their_names[name]) and not self._is_folded(name, alias)
        ]
        return [f"from {module} import *"] * (
            not self._is_folded_value(Imported(module))
        ) + variables

    def _f_string(self, node: ast.JoinedStr) -> None:
        """MicroPython makes it a call of `format`, and so do we: a literal may need any quote."""
        arguments: list[str] = []

        def template(part: ast.expr) -> str:
            if isinstance(part, ast.JoinedStr):
                return "".join(map(template, part.values))
            if isinstance(part, ast.FormattedValue):
                arguments.append(f"({self.names.unparse_folded(part.value)})")
                conversion = f"!{chr(part.conversion)}" if part.conversion > 0 else ""
                style = f":{template(part.format_spec)}" if part.format_spec else ""
                return "{" + conversion + style + "}"
            return str(ast.literal_eval(part)).replace("{", "{{").replace("}", "}}")

        self.replace(node, f"{template(node)!r}.format({', '.join(arguments)})")
