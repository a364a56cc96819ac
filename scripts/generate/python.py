"""The Python package's declarations for ctypes, and its typed keyword arguments."""

from .header import Header, Signature
from .layout import comment, joined, listed, notice
from .table import Option, Table

ABI_START = f'''\
# {notice("perfkit.h and capi/options.toml")}
"""The declarations of perfkit/perfkit.h, without their prefix."""

import ctypes as c
from collections.abc import Callable
from ctypes import POINTER as P
from typing import Any, ClassVar, Literal

# fmt: off


class Handle(c.c_void_p):
    """Frees what it points to when it is collected. What is only lent stays a plain address."""

    free: ClassVar[Callable[["Handle"], None]]

    def __del__(self) -> None:
        type(self).free(self)

'''

OPTIONS_START = f'''\
# {notice("capi/options.toml")}
"""The keyword arguments of perfkit's calls, as types. None leaves a setting at its default."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, TypedDict

from ._call import CancelToken
from ._library import Path
'''

C_TYPES = {
    "void": "None",
    "void*": "c.c_void_p",
    "char*": "c.c_char_p",
    "double": "c.c_double",
    "int": "c.c_int",
    "int32_t": "c.c_int32",
    "int64_t": "c.c_int64",
    "perfkit_status": "c.c_int32",
    "size_t": "c.c_size_t",
    "uint8_t": "c.c_uint8",
    "uint64_t": "c.c_uint64",
}

# The prefix of each family of constants. The statuses have none.
FAMILIES = {"FORMATS": "format_", "MEASURES": "measure_", "REMEDIES": "remedy_"}


def _short(name: str) -> str:
    return name.removeprefix("perfkit_")


def _class(name: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in _short(name).split("_"))


def _ctype(kind: str, known: dict[str, str]) -> str:
    kind = kind.replace("const ", "").replace(" const", "").removeprefix("struct ")
    if kind in known or not kind.endswith("*"):
        return known[kind]
    return f"P({_ctype(kind[:-1], known)})"


def _callback(name: str, signature: Signature, header: Header) -> list[str]:
    """Handles reach a callback as plain addresses, so that nothing frees what is only lent."""
    lent = [*header.handles, "ArrowArrayStream", "ArrowArray", "ArrowSchema"]
    known = C_TYPES | {f"{each}*": "c.c_void_p" for each in lent}
    kinds = [signature.result, *signature.parameters.values()]
    return listed(f"{name.upper()} = c.CFUNCTYPE(", (_ctype(kind, known) for kind in kinds), ")")


def _types(header: Header) -> tuple[list[str], dict[str, str]]:
    """The lines that define the header's types, and the name for each."""
    known = dict(C_TYPES)
    lines = []
    for name in header.handles:
        is_owned = f"{name}_free" in header.functions
        known[f"{name}*"] = _class(name) if is_owned else "c.c_void_p"
        if is_owned:
            lines.append(f"class {_class(name)}(Handle): ...")
    lines += ["", "", "LentText = P(c.c_char)  # Has a length, and may hold a NUL."]
    for name, signature in header.callbacks.items():
        known[name] = _short(name).upper()
        lines += _callback(_short(name), signature, header)
    for name, fields in header.structs.items():
        known[name] = _class(name)
        rows = []
        for field, kind in fields.items():
            if isinstance(kind, Signature):
                lines += _callback(f"{field}_fn", kind, header)
                rows.append(f'("{field}", {field.upper()}_FN)')
            elif kind == "const char* const*":
                rows.append(f'("{field}", P(LentText))')
            else:
                rows.append(f'("{field}", {_ctype(kind, known)})')
        lines += ["", "", f"class {known[name]}(c.Structure):"]
        lines += [*listed("    _fields_ = (", rows, ")"), "", ""]
    return lines, known


def _constants(header: Header) -> list[str]:
    rest = {_short(name.lower()): number for name, number in header.constants.items()}
    rest = {name: number for name, number in rest.items() if not name.startswith("option_")}
    lines = []
    for family, prefix in (FAMILIES | {"STATUSES": ""}).items():
        names = [name for name in rest if name.startswith(prefix)]
        items = [f'"{name.removeprefix(prefix)}": {rest.pop(name)}' for name in names]
        lines += listed(f"{family} = {{", items, "}")
    return lines


def abi(header: Header, table: Table) -> str:
    types, known = _types(header)
    lines = [ABI_START, *types, *_constants(header), ""]
    for name, words in table.words.items():
        lines += listed(f"{name} = Literal[", words.quoted().split(", "), "]")
    lines += ["", "# By keyword: the number, and the type in capi/options.toml.", "OPTIONS = {"]
    lines += [f'    "{each.keyword}": ({each.number}, "{each.type}"),' for each in table.options]
    lines += ["}", "", "# The type of the result comes first."]
    lines += ["FUNCTIONS: dict[str, list[Any]] = {"]
    for name, (result, parameters) in header.functions.items():
        # The text that a function hands out with its length.
        lent = {"const char**": "P(LentText)"} if "length" in parameters else {}
        kinds = ["LentText" if lent and result == "const char*" else _ctype(result, known)]
        kinds += [lent.get(kind) or _ctype(kind, known) for kind in parameters.values()]
        lines += listed(f'    "{_short(name)}": [', kinds, "],")
    return joined([*lines, "}"])


def _annotation(option: Option, table: Table) -> str:
    if option.words:
        words = table.words[option.words]
        one = option.words if words.alias else f"Literal[{words.quoted()}]"
        return one if option.type == "word" else f"Sequence[{one}]"
    return {
        "flag": "bool",
        "integer": "int",
        "real": "float",
        "duration": "float",
        "text": "str",
        "path": "Path",
        "list": f"Sequence[{option.of}]",
        "pairs": f"Mapping[str, {option.of}]",
    }[option.type]


def typed_dicts(table: Table) -> str:
    aliases = {name: words for name, words in table.words.items() if words.alias}
    names = (f'"{name}"' for name in sorted([*table.python, *aliases]))
    lines = [OPTIONS_START, *listed("__all__ = [", names, "]"), ""]
    for name, words in aliases.items():
        lines += listed(f"{name} = Literal[", words.quoted().split(", "), "]")
    for name, keywords in table.python.items():
        body = [f'    """{keywords.doc}"""', ""] if keywords.doc else []
        for option in table.options:
            if name in option.python.split():
                unit = "In seconds. " if option.type == "duration" else ""
                body += comment("    # ", unit + option.doc)
                body.append(f"    {option.keyword}: {_annotation(option, table)} | None")
        body += [f"    {field}" for field in keywords.fields]
        lines += ["", "", f"class {name}({keywords.bases}, total=False):{'' if body else ' ...'}"]
        lines += body
    return joined(lines)
