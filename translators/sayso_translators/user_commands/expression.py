"""Evaluates the Python expressions of Vocola's Eval: arithmetic, comparisons and text, bounded in time and size.

Nothing reaches Python's own `eval`. There are no loops, so the time is bounded by the expression's length.
"""

import ast
import operator
import re
import warnings
from collections.abc import Callable, Mapping
from typing import Any

from sayso_translators.core.errors import CommandError

MAX_LENGTH = 2_000
MAX_SIZE = 10_000
MAX_BITS = 4_096

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (abs, bin, bool, chr, divmod, float, hex, int, len, max, min, oct, ord, repr, round, sorted, str)
}
_TEXT_METHODS = frozenset(
    """capitalize center count endswith find index isalnum isalpha isdigit islower isspace isupper join ljust lower
    lstrip partition removeprefix removesuffix replace rfind rjust rpartition rsplit rstrip split splitlines startswith
    strip swapcase title upper zfill""".split()
)


def evaluate_expression(source: str, values: Mapping[str, int | str]) -> str:
    if len(source) > MAX_LENGTH:
        raise CommandError(f"Eval's expression is longer than the limit of {MAX_LENGTH} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source.strip(), mode="eval")
        return str(_value(tree.body, values))
    except CommandError:
        raise
    except (SyntaxError, ArithmeticError, LookupError, TypeError, ValueError, RecursionError, MemoryError) as error:
        raise CommandError(f"Eval failed with {type(error).__name__}: {error}") from None


def _value(node: ast.expr, values: Mapping[str, int | str]) -> Any:
    result = _unchecked_value(node, values)
    _limit(_size(result))
    if isinstance(result, int):
        _limit(result.bit_length(), MAX_BITS)
    return result


def _unchecked_value(node: ast.expr, values: Mapping[str, int | str]) -> Any:
    def value(inner: ast.expr | None) -> Any:
        return None if inner is None else _value(inner, values)

    match node:
        case ast.Constant(str() | int() | float() | None):
            return node.value
        case ast.Name(name) if name in values:
            return values[name]
        case ast.Tuple(items):
            return tuple(map(value, items))
        case ast.List(items):
            return list(map(value, items))
        case ast.Dict(keys, items) if all(keys):
            return dict(zip(map(value, keys), map(value, items), strict=True))
        case ast.UnaryOp(sign, operand):
            return _OPERATORS[type(sign)](value(operand))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _operate(value(left), sign, value(right))
        case ast.BoolOp(sign, operands):
            for operand in operands[:-1]:
                if bool(result := value(operand)) == isinstance(sign, ast.Or):
                    return result
            return value(operands[-1])
        case ast.Compare(left, signs, others) if all(type(sign) in _OPERATORS for sign in signs):
            sides = [value(side) for side in [left, *others]]
            return all(_OPERATORS[type(sign)](*sides[at : at + 2]) for at, sign in enumerate(signs))
        case ast.IfExp(test, yes, no):
            return value(yes if value(test) else no)
        case ast.Subscript(whole, ast.Slice(start, stop, step)):
            return value(whole)[value(start) : value(stop) : value(step)]
        case ast.Subscript(whole, index):
            return value(whole)[value(index)]
        case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
            given = list(map(value, arguments))
            if name == "round" and len(given) == 2:
                _limit(abs(given[1]), MAX_BITS)
            return _FUNCTIONS[name](*given)
        case ast.Call(ast.Attribute(owner, name), arguments, []) if name in _TEXT_METHODS or name == "get":
            return _call_method(value(owner), name, list(map(value, arguments)))
    raise CommandError(f"Eval does not allow {ast.unparse(node)[:60]}")


def _operate(left: Any, sign: ast.operator, right: Any) -> Any:
    """Refuses a huge result before it is built."""
    match left, sign, right:
        case int(), ast.Pow(), int():
            _limit((left.bit_length() - 1) * right, MAX_BITS)
        case int(), ast.LShift(), int():
            _limit(right, MAX_BITS)
        case str() | list() | tuple(), ast.Mult(), int():
            _limit(_size(left) * right)
        case int(), ast.Mult(), str() | list() | tuple():
            _limit(left * _size(right))
        case str(), ast.Mod(), _:
            if "*" in left or "%(" in left:
                raise CommandError("Eval does not allow '*' or '%(' in a format")
            _limit(
                sum(int(digits) for field in re.findall(r"%[-+ #.\d]+", left) for digits in re.findall(r"\d+", field))
            )
    return _OPERATORS[type(sign)](left, right)


def _call_method(owner: Any, name: str, arguments: list[Any]) -> Any:
    if not isinstance(owner, dict if name == "get" else str):
        raise TypeError(f"{type(owner).__name__} has no method {name}")
    if name in ("center", "ljust", "rjust", "zfill"):
        _limit(arguments[0])
    elif name == "replace":
        _limit(str(owner).count(arguments[0]) * len(arguments[1]))
    elif name == "join":
        _limit(len(owner) * len(arguments[0]))
    return getattr(owner, name)(*arguments)


def _size(value: Any) -> int:
    if isinstance(value, dict):
        return _size(list(value.items()))
    if isinstance(value, list | tuple):
        return 1 + sum(map(_size, value))
    return max(len(value), 1) if isinstance(value, str) else 1 + (isinstance(value, int) and value.bit_length() // 3)


def _limit(size: int, limit: int = MAX_SIZE) -> None:
    if size > limit:
        raise CommandError("Eval's result would be too large")
