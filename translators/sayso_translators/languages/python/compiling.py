"""Python's own verdict on some code. Tree-sitter lets bad indentation and a `try` with no clause through."""

import ast
import warnings


def compiles(code: str) -> bool:
    with warnings.catch_warnings(action="ignore"):
        try:
            ast.parse(code.removeprefix("\ufeff"))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return False
    return True
