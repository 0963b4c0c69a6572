"""Python's scoping rules: finds the statements that bind each name in a module."""

from __future__ import annotations

import ast

Function = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
Comprehension = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

TYPE_CHECKING = "TYPE_CHECKING"


def type_checking_branch(node: ast.If) -> list[ast.stmt]:
    """Return the branch of an `if TYPE_CHECKING` that never runs, or [] for any other `if`."""
    test = ast.unparse(node.test).replace("typing.", "")
    return {TYPE_CHECKING: node.body, f"not {TYPE_CHECKING}": node.orelse}.get(test, [])


def children(node: ast.AST) -> list[ast.AST]:
    """Return a node's children, without annotations and code that is only for the type checker."""
    unused = [getattr(node, "annotation", None), getattr(node, "returns", None)]
    unused += type_checking_branch(node) if isinstance(node, ast.If) else []
    return [child for child in ast.iter_child_nodes(node) if child not in unused]


def targets(node: ast.Assign | ast.AnnAssign) -> list[ast.expr]:
    return node.targets if isinstance(node, ast.Assign) else [node.target]


def bound_name(alias: ast.alias) -> str:
    """Return the name that an import binds: `a` for `import a.b`, and `c` for `import a as c`."""
    return alias.asname or alias.name.partition(".")[0]


class Scope:
    """The names bound in one module, class, function or comprehension."""

    def __init__(self, node: ast.AST, outer: Scope | None = None) -> None:
        self.node = node
        self.is_class = isinstance(node, ast.ClassDef)
        # A scope nested in a class cannot see the class's names.
        self.outer: Scope | None = outer.outer if outer and outer.is_class else outer
        self.globals: set[str] = set()
        # For each name: an assignment's value, an import's alias, or None for any other binding.
        self.bindings: dict[str, list[ast.expr | ast.alias | None]] = {}


class Scopes:
    """All the scopes of a module, found by one walk over its syntax tree."""

    def __init__(self, tree: ast.Module) -> None:
        self.module = Scope(tree)
        self.statement: dict[ast.alias, ast.Import | ast.ImportFrom] = {}
        self.stars: list[ast.ImportFrom] = []
        self._seen_from: dict[ast.AST, Scope] = {}
        self._nonlocals: list[tuple[str, Scope]] = []
        self._walk(tree, self.module)
        for name, scope in self._nonlocals:
            self._owner(name, scope).bindings.setdefault(name, []).append(None)

    def owner(self, name: str, node: ast.AST) -> Scope:
        """Return the scope that `name` belongs to, as seen from a Name or an import's alias."""
        return self._owner(name, self._seen_from[node])

    def visible(self, node: ast.AST) -> list[str]:
        """List the names bound in a Name's scope, and in the scopes around it."""
        names: list[str] = []
        scope: Scope | None = self._seen_from[node]
        while scope:
            names, scope = [*names, *scope.bindings], scope.outer
        return names

    def _owner(self, name: str, scope: Scope) -> Scope:
        while scope.outer and name not in scope.bindings:
            scope = self.module if name in scope.globals else scope.outer
        return scope

    def _bind(self, name: str, scope: Scope, to: ast.expr | ast.alias | None = None) -> None:
        scope = self.module if name in scope.globals else scope
        scope.bindings.setdefault(name, []).append(to)

    def _walk_all(self, nodes: list[ast.AST], scope: Scope) -> None:
        for node in nodes:
            self._walk(node, scope)

    def _walk(self, node: ast.AST, scope: Scope) -> None:
        self._seen_from[node] = scope
        if isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Load):
                self._bind(node.id, scope)
            elif scope.is_class and node.id not in scope.bindings:  # as in `WIDTH = WIDTH`
                self._seen_from[node] = scope.outer or scope
        elif isinstance(node, (ast.Assign, ast.AnnAssign)):
            self._assignment(node, scope)
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            self._import(node, scope)
        elif isinstance(node, (*Function, ast.ClassDef)):
            self._definition(node, scope)
        elif isinstance(node, Comprehension):
            first, inner = node.generators[0], Scope(node, scope)
            self._walk(first.iter, scope)
            rest = [child for child in children(node) if child is not first]
            self._walk_all([first.target, *first.ifs, *rest], inner)
        elif isinstance(node, ast.NamedExpr):
            self._walk(node.value, scope)
            while scope.outer and isinstance(scope.node, Comprehension):
                scope = scope.outer
            self._walk(node.target, scope)
        elif isinstance(node, ast.Global):
            scope.globals.update(node.names)
        elif isinstance(node, ast.Nonlocal):
            self._nonlocals += [(name, scope.outer or scope) for name in node.names]
        else:
            if isinstance(node, ast.ExceptHandler) and node.name:
                self._bind(node.name, scope)
            self._walk_all(children(node), scope)

    def _assignment(self, node: ast.Assign | ast.AnnAssign, scope: Scope) -> None:
        if node.value:
            self._walk(node.value, scope)
        for target in targets(node):
            self._seen_from[target] = scope
            if not isinstance(target, ast.Name):
                self._walk(target, scope)
            elif node.value or isinstance(scope.node, Function):
                self._bind(target.id, scope, node.value)

    def _import(self, node: ast.Import | ast.ImportFrom, scope: Scope) -> None:
        for alias in node.names:
            self.statement[alias], self._seen_from[alias] = node, scope
            if isinstance(node, ast.ImportFrom) and alias.name == "*":
                self.stars.append(node)
            else:
                self._bind(bound_name(alias), scope, alias)

    def _definition(
        self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef, scope: Scope
    ) -> None:
        body: list[ast.AST] = [node.body] if isinstance(node, ast.Lambda) else [*node.body]
        self._walk_all([child for child in children(node) if child not in body], scope)
        inner = Scope(node, scope)
        if not isinstance(node, ast.ClassDef):
            for parameter in children(node.args):
                if isinstance(parameter, ast.arg):
                    self._bind(parameter.arg, inner)
        self._walk_all(body, inner)
        if not isinstance(node, ast.Lambda):
            self._bind(node.name, scope)
