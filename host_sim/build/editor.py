"""Changes to Python source that leave every line its number, for tracebacks."""

from __future__ import annotations

import ast
from itertools import accumulate


class Editor:
    def __init__(self, source: str) -> None:
        self._source = source.encode()  # a node's columns count bytes
        self._starts = [0, *accumulate(len(line) + 1 for line in self._source.split(b"\n"))]
        self._edits: list[tuple[int, int, str]] = []

    def replace(self, node: ast.stmt | ast.expr, text: str) -> None:
        assert node.end_lineno is not None and node.end_col_offset is not None
        start = self._starts[node.lineno - 1] + node.col_offset
        end = self._starts[node.end_lineno - 1] + node.end_col_offset
        breaks = node.end_lineno - node.lineno
        if isinstance(node, ast.expr):
            text = "(" + text + "\n" * breaks + ")"
        elif breaks:  # joined, since `; more` may follow
            text = text + " \\\n" * breaks + " ; pass"
        self._edits.append((start, end, text))

    def edited(self) -> str:
        source = self._source
        for start, end, text in sorted(self._edits, reverse=True):
            source = source[:start] + text.encode() + source[end:]
        return source.decode()
