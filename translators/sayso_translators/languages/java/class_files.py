"""Reads what a compiled class offers, as chapter 4 of the Java Virtual Machine Specification lays it out."""

import re
import struct
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from sayso_translators.names.definitions import Definition, Region, guessed, merged
from sayso_translators.names.symbol import Symbol

_VISIBLE, _SYNTHETIC, _VARARGS = 0x0005, 0x1000, 0x0080
_TEXT, _CLASS, _WIDE = 1, 7, (5, 6)
_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2}
"""Of the other kinds of constant, which are stepped over."""
_PRIMITIVES = dict(zip("BCDFIJSZV", "byte char double float int long short boolean void".split(), strict=True))
_CLASS_NAME = re.compile(r"[^<;]+")


class ClassFileError(ValueError):
    pass


class Member(NamedTuple):
    flags: int
    name: str
    signature: str


def region_of_class(data: bytes) -> Region | None:
    """Its public and protected members, with a constructor as the owner. None for a class that is not public."""
    try:
        return _Reader(data).region()
    except (IndexError, KeyError, RecursionError, struct.error) as error:
        raise ClassFileError("not a valid class file") from error


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._stream = BytesIO(data)
        self._texts: dict[int, str] = {}
        self._classes: dict[int, int] = {}

    def region(self) -> Region | None:
        if self._numbers("II")[0] != 0xCAFEBABE:
            raise ClassFileError("not a class file")
        self._read_constants()
        flags, _, parent, count = self._numbers("HHHH")
        parents = [self._texts[self._classes[index]] for index in (parent, *self._numbers(f"{count}H")) if index]
        members = [*self._members(), *self._members()]
        generics, rest = _type_variables(self._signature() or "".join(f"L{name};" for name in parents))
        if not flags & _VISIBLE:
            return None
        definitions: dict[str, Definition] = {}
        for member in members:
            if member.flags & _VISIBLE and not member.flags & _SYNTHETIC:
                found = Definition(_symbol(member))
                definitions[member.name] = merged(definitions.get(member.name, found), found)
        constructor = definitions.pop("<init>", None)
        bases = tuple(base for base in _types(rest) if base != "Object")
        return Region("class.open", definitions, constructor and constructor.symbol, bases=bases, generics=generics)

    def _numbers(self, form: str) -> tuple[int, ...]:
        return struct.unpack(">" + form, self._stream.read(struct.calcsize(">" + form)))

    def _read_constants(self) -> None:
        index, count = 1, self._numbers("H")[0]
        while index < count:
            tag = self._numbers("B")[0]
            if tag == _TEXT:
                self._texts[index] = self._stream.read(self._numbers("H")[0]).decode("utf-8", "replace")
            elif tag == _CLASS:
                self._classes[index] = self._numbers("H")[0]
            else:
                self._stream.read(_SIZES[tag])
            index += 1 + (tag in _WIDE)

    def _members(self) -> Iterator[Member]:
        for _ in range(self._numbers("H")[0]):
            flags, name, descriptor = self._numbers("HHH")
            yield Member(flags, self._texts[name], self._signature() or self._texts[descriptor])

    def _signature(self) -> str:
        """Steps over some attributes. One of them holds the generic types, if there are any."""
        signature = ""
        for _ in range(self._numbers("H")[0]):
            name, length = self._numbers("HI")
            content = self._stream.read(length)
            if self._texts[name] == "Signature":
                signature = self._texts[int.from_bytes(content)]
        return signature


def _symbol(member: Member) -> Symbol:
    """A class file need not name parameters, so they are only numbered."""
    taken, is_method, result = _type_variables(member.signature)[1].rpartition(")")
    written = _type(result)[0]
    if not is_method:
        return guessed(member.name)._replace(type=written)
    parameters = [f"arg{number}" for number, _ in enumerate(_types(taken[1:]))]
    if member.flags & _VARARGS:
        parameters[-1] = "*" + parameters[-1]
    return Symbol(member.name, "function", written, tuple(parameters))


def _type_variables(signature: str) -> tuple[tuple[str, ...], str]:
    """Those that a signature declares first, and the rest of it."""
    if not signature.startswith("<"):
        return (), signature
    names, rest = [], signature[1:]
    while rest[0] != ">":
        name, colon, rest = rest.partition(":")
        names.append(name)
        rest = colon + rest
        while rest[0] == ":":
            rest = _type(rest.lstrip(":"))[1]
    return tuple(names), rest[1:]


def _types(signature: str) -> Iterator[str]:
    while signature:
        written, signature = _type(signature)
        yield written


def _type(signature: str) -> tuple[str, str]:
    """The first type as code would write it, and the rest of the signature."""
    mark, rest = signature[0], signature[1:]
    if mark in _PRIMITIVES or mark == "*":
        return _PRIMITIVES.get(mark, "?"), rest
    if mark in "[+-":
        written, rest = _type(rest)
        return written + "[]" * (mark == "["), rest
    name = "".join(_CLASS_NAME.findall(rest)[:1])
    written, rest, arguments = re.sub(r"^java\.lang\.(?=[A-Z])", "", re.sub("[/$]", ".", name)), rest[len(name) :], []
    if rest[0] == "<":
        rest = rest[1:]
        while rest[0] != ">":
            argument, rest = _type(rest)
            arguments.append(argument)
        rest = rest[1:]
    if rest[0] == ".":
        inner, rest = _type("L" + rest[1:])
        return f"{written}.{inner}", rest
    return f"{written}<{', '.join(arguments)}>" if arguments else written, rest[1:]
