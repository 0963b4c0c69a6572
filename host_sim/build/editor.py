"""Edits Python source without changing any line's number, so that tracebacks stay right."""

from __future__ import annotations

import ast
from itertools import accumulate


class Editor:
    """Collects replacements for the syntax nodes of one source text, and applies them together."""

    def __init__(self, source: str) -> None:
        self._source = source.encode()  # a node's columns count bytes
        self._starts = [0, *accumulate(len(line) + 1 for line in self._source.split(b"\n"))]
        self._edits: list[tuple[int, int, str]] = []

    def replace(self, node: ast.stmt | ast.expr, text: str) -> None:
        """Replace a node with one line of text, padded to as many lines as the node had."""
        assert node.end_lineno is not None and node.end_col_offset is not None
        start = self._starts[node.lineno - 1] + node.col_offset
        end = self._starts[node.end_lineno - 1] + node.end_col_offset
        breaks = node.end_lineno - node.lineno
        if isinstance(node, ast.expr):
            text = "(" + text + "\n" * breaks + ")"
        elif breaks:  # pad with continuation lines, since another `; statement` may follow
            text = text + " \\\n" * breaks + " ; pass"
        self._edits.append((start, end, text))

    def edited(self) -> str:
        """Return the source with all the replacements made."""
        source = self._source
        for start, end, text in sorted(self._edits, reverse=True):
            source = source[:start] + text.encode() + source[end:]
        return source.decode()
