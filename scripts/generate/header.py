"""Reads the declarations of perfkit.h. A type is its text in C, such as "const char*"."""

import re
from typing import NamedTuple


class Signature(NamedTuple):
    result: str
    parameters: dict[str, str]  # Types by name.


def _signature(result: str, listed: str) -> Signature:
    # Arrow's callbacks leave their first parameter without a name.
    listed = re.sub(r"^struct ArrowArrayStream\*(?=,|$)", r"\g<0> stream", listed)
    parameters = [each.strip().rsplit(" ", 1) for each in listed.split(",") if each != "void"]
    return Signature(result.strip(), {name: kind for kind, name in parameters})


def _fields(body: str) -> dict[str, str | Signature]:
    fields: dict[str, str | Signature] = {}
    for declaration in body.split(";")[:-1]:
        if callback := re.fullmatch(r"(.+) \(\*(\w+)\)\((.*)\)", declaration):
            fields[callback[2]] = _signature(callback[1], callback[3])
        else:
            kind, name = declaration.strip().rsplit(" ", 1)
            fields[name] = kind
    return fields


def _code(text: str) -> str:
    """On one line, without comments and the preprocessor's lines."""
    return " ".join(re.sub(r"(?s:/\*.*?\*/)|^#.*", "", text, flags=re.MULTILINE).split())


class Header:
    def __init__(self, text: str, arrow_text: str) -> None:
        code = _code(text)
        self.handles: list[str] = re.findall(r"typedef struct (\w+) \1;", code)
        self.constants = {
            name: int(number) for name, number in re.findall(r"(PERFKIT_\w+) = (\d+)", code)
        }
        self.callbacks = {
            name: _signature(result, listed)
            for result, name, listed in re.findall(r"typedef (\w+) \(\*(\w+)\)\((.*?)\);", code)
        }
        self.functions = {
            name: _signature(result, listed)
            for result, name, listed in re.findall(r"([\w *]+) (perfkit_\w+)\((.*?)\);", code)
        }
        structs = re.findall(r"struct (\w+) \{(.*?)\}", code)
        structs += re.findall(r"struct (ArrowArrayStream) \{(.*?)\}", _code(arrow_text))
        self.structs = {name: _fields(body) for name, body in structs}
