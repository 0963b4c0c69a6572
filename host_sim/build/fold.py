"""Constant folding across modules.

MicroPython folds `const()` only inside one module; an imported constant costs a name, a
dictionary entry and a look-up at each use. Here every use becomes a literal, imports become
absolute, and what exists only for the type checker is dropped.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from itertools import groupby

from host_sim.build.editor import Editor
from host_sim.build.names import (
    CONST,
    Constants,
    Imported,
    Names,
    is_constant,
    only_constants,
    suggestion,
)
from host_sim.build.scopes import bound_name, children, targets, type_checking_branch


def fold(
    source: str, names_in: Callable[[str], Constants], package: str = "", file: str = "source"
) -> tuple[str, dict[str, object]]:
    """Return the folded source and its constants.

    `names_in(module)` gives the names of any module that the source imports. `package` is the base
    for relative imports, and `file` is the source's name in error messages.
    """
    names = Names(source, names_in, package, file)
    return folded(names), only_constants(names)


def folded(names: Names) -> str:
    """Return the folded source of a module that has been parsed already."""
    editor = _ConstantFolder(names)
    editor.visit(names.tree)
    return editor.edited()


def has_code(text: str) -> bool:
    """Return whether folded source still does anything, beyond docstrings and `pass`."""
    idle = (ast.Module, ast.Pass, ast.Expr, ast.Constant, ast.If)
    return not all(isinstance(node, idle) for node in ast.walk(ast.parse(text)))


def _joined_imports(statements: list[str]) -> Iterator[str]:
    """Join each run of `from module import name` into one statement, which is quicker to run."""
    for start, run in groupby(statements, lambda statement: statement.partition(" import ")[0]):
        if start.startswith("from "):
            yield f"{start} import " + ", ".join(each.partition(" import ")[2] for each in run)
        else:
            yield from run


class _ConstantFolder(Editor):
    """Rewrites one module: constants become literals, and their definitions and imports go."""

    def __init__(self, names: Names) -> None:
        super().__init__(names.source)
        self.names = names
        self.exported = names.exported() or []  # `import *` will look for these

    def visit(self, node: ast.AST) -> None:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            parts = [part for alias in node.names for part in self._folded_import(node, alias)]
            self.replace(node, "; ".join(_joined_imports(parts)) or "pass")
        elif isinstance(node, (ast.Assign, ast.AnnAssign)) and self._is_folded_assignment(node):
            self.replace(node, "pass")
        elif isinstance(node, ast.JoinedStr):
            self._fold_f_string(node)
        elif not (isinstance(node, ast.expr) and self._fold_expression(node)):
            for statement in type_checking_branch(node) if isinstance(node, ast.If) else ():
                self._blank(statement)
            for child in children(node):
                self.visit(child)

    def _blank(self, statement: ast.stmt) -> None:
        """Replace a statement that only the type checker needs with `pass`."""
        if isinstance(statement, ast.If):  # it may be an `elif`
            self.replace(statement.test, "False")
            for inner in statement.body + statement.orelse:
                self._blank(inner)
            return
        for decorator in getattr(statement, "decorator_list", [])[:1]:
            statement.lineno = decorator.lineno
        self.replace(statement, "pass")

    def _is_folded_value(self, value: object) -> bool:
        """Return whether a value exists only at build time, so that no variable need hold it."""
        return is_constant(value) or value == CONST or self.names.is_build_time(value)

    def _is_folded(self, name: str, node: ast.AST) -> bool:
        return name not in self.exported and self._is_folded_value(self.names.variable(name, node))

    def _is_folded_assignment(self, node: ast.Assign | ast.AnnAssign) -> bool:
        return all(
            isinstance(target, ast.Name) and self._is_folded(target.id, target)
            for target in targets(node)
        )

    def _fold_expression(self, node: ast.expr) -> bool:
        """Replace a constant expression with its value, and return whether it was one."""
        value = self.names.value(node)
        if is_constant(value):
            self.replace(node, repr(value))
            return True
        if isinstance(node, ast.Attribute):
            self._check_member(node, self.names.value(node.value), node.attr)
        self._check_use(node, value)
        return False

    def _check_member(self, node: ast.stmt | ast.expr, module: object, name: str) -> None:
        """Fail if `module` is text or art. Call this only for a `name` that is not a constant."""
        if isinstance(module, Imported) and self.names.is_build_time(module):
            advice = suggestion(name, self.names.names_in(module.name))
            raise self.names.failure(node, f"{module.name} has no constant {name}{advice}")

    def _check_use(self, node: ast.stmt | ast.expr, value: object) -> None:
        """Fail if a text or art module is used as an object, since the Pico will not have it."""
        if isinstance(value, Imported) and self.names.is_build_time(value):
            problem = f"{value.name} runs at build time, so only its constants can be used"
            raise self.names.failure(node, problem)

    def _folded_import(self, node: ast.Import | ast.ImportFrom, alias: ast.alias) -> list[str]:
        """Return the statements, if any, that replace the import of one name."""
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            return []  # MicroPython lacks it, and never evaluates annotations
        if isinstance(node, ast.ImportFrom) and alias.name == "*":
            return self._folded_star_import(node, alias)
        name, value = bound_name(alias), self.names.imported(alias)
        if self._is_folded(name, alias):
            return []
        if is_constant(value):
            return [f"{name} = {value!r}"]
        self._check_use(node, value)
        if isinstance(node, ast.ImportFrom):
            self._check_member(node, Imported(self.names.origin(node)), alias.name)
            return [f"from {self.names.origin(node)} import {ast.unparse(alias)}"]
        if self.names.is_build_time(Imported(alias.name)):
            return [f"import {alias.name.rpartition('.')[0]}"]
        return [f"import {ast.unparse(alias)}"]

    def _folded_star_import(self, node: ast.ImportFrom, alias: ast.alias) -> list[str]:
        """Return the statements that replace `from module import *`."""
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

    def _fold_f_string(self, node: ast.JoinedStr) -> None:
        """Rewrite an f-string as a call of `format`, as MicroPython itself does.

        A folded literal cannot go inside the braces, since it may contain either kind of quote.
        """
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
