"""The typed results of Python and Rust, from capi/results.toml, which explains its own keys."""

import tomllib
from dataclasses import dataclass

from .layout import comment, joined, listed, notice
from .table import Words

PYTHON_START = f'''\
# {notice("capi/results.toml")}
"""What calls find, as plain typed values. `dataclasses.asdict` makes any of them fit for JSON."""

from dataclasses import dataclass
from typing import Literal, Self

from ._records import Cursor

# fmt: off
'''

RUST_START = f"""\
// {notice("capi/results.toml")}

//! What calls find, as plain values. With the feature `serde`, they can be serialized.

use crate::records::{{Cursor, FromCell, Record}};
use crate::{{Cell, Result}};
use std::fmt;
"""

SERDE = '#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]'

# In Python, and in Rust.
TYPES = {
    "text": ("str", "String"),
    "count": ("int", "u64"),
    "integer": ("int", "i64"),
    "real": ("float", "f64"),
    "flag": ("bool", "bool"),
    "names": ("tuple[str, ...]", "Vec<String>"),
}


@dataclass
class Field:
    name: str
    type: str
    doc: str
    column: str = ""
    table: str = ""
    on: str = ""
    row: str = ""
    less: str = ""

    def __post_init__(self) -> None:
        self.column = self.column or self.name
        self.item = self.type.strip("[]?")
        self.is_list = self.type.startswith("[")
        self.is_optional = self.type.endswith("?")
        pairs = [each.split("=") for each in self.on.split()]
        self.own_keys = [pair[0] for pair in pairs]
        self.their_keys = [pair[-1] for pair in pairs]


@dataclass
class Record:
    about: str
    fields: list[Field]


class Records:
    def __init__(self, text: str) -> None:
        toml = tomllib.loads(text)
        self.words = {name: Words(**keys) for name, keys in toml.pop("words").items()}
        self.records = {
            name: Record(
                keys.pop("about"),
                [Field(key, kind, doc, **dict(*more)) for key, (kind, doc, *more) in keys.items()],
            )
            for name, keys in toml.items()
        }

    def fields_within(self, name: str) -> list[Field]:
        """A record's, and those of all that it holds."""
        fields = self.records[name].fields if name in self.records else []
        return fields + [each for field in fields for each in self.fields_within(field.item)]


def _quoted(words: list[str]) -> str:
    return ", ".join(f'"{word}"' for word in words)


def _rows(field: Field, lend: str) -> str:
    """The call that finds the rows of a list."""
    keys = (f"{lend}[{_quoted(each)}]" for each in (field.own_keys, field.their_keys))
    if field.less:
        return f'row.rows_less("{field.table}", "{field.less}")'
    return f'row.rows("{field.table}", {", ".join(keys)})'


def _python_type(field: Field) -> str:
    item = TYPES.get(field.item, [field.item])[0]
    if field.is_list:
        return f"tuple[{item}, ...]"
    return f"{item} | None" if field.is_optional else item


def _python_value(field: Field) -> str:
    if field.type == "[text]":
        return f'tuple(each.get("{field.column}") for each in {_rows(field, "")})'
    if field.is_list:
        return f"tuple(map({field.item}._read, {_rows(field, '')}))"
    if field.table:
        method = "optional_record" if field.is_optional else "record"
        return f'row.{method}({field.item}._read, "{field.table}", "{field.row}")'
    method = field.item if field.item in ("flag", "names") else "get"
    return f'row.{method}("{field.column}"{", optional=True" if field.is_optional else ""})'


def python(records: Records) -> str:
    names = (f'"{name}"' for name in sorted([*records.words, *records.records]))
    lines = [PYTHON_START, *listed("__all__ = [", names, "]"), ""]
    for name, words in records.words.items():
        lines += [f"{name} = Literal[{words.quoted()}]", f'"""{words.doc}"""']
    for name, record in records.records.items():
        lines += ["", "", "@dataclass(frozen=True, slots=True, kw_only=True)", f"class {name}:"]
        lines += [f"    {_docstring(record.about)}", ""]
        for field in record.fields:
            lines += [f"    {field.name}: {_python_type(field)}", f"    {_docstring(field.doc)}"]
        lines += ["", "    @classmethod", "    def _read(cls, row: Cursor) -> Self:"]
        lines += ["        return cls("]
        lines += [f"            {each.name}={_python_value(each)}," for each in record.fields]
        lines += ["        )"]
    return joined(lines)


def _docstring(text: str) -> str:
    return f'"""{" " if text.startswith(chr(34)) else ""}{text}"""'


def _rust_type(field: Field) -> str:
    item = TYPES.get(field.item, [field.item])[-1]
    if field.is_list:
        return f"Vec<{item}>"
    return f"Option<{item}>" if field.is_optional else item


def _rust_value(field: Field) -> str:
    if field.type == "[text]":
        return (
            f'{_rows(field, "&")}?.map(|each| each.get("{field.column}")).collect::<Result<_>>()?'
        )
    if field.is_list:
        return f"{_rows(field, '&')}?.map(Record::read).collect::<Result<_>>()?"
    if field.table:
        method = "optional_record" if field.is_optional else "record"
        return f'row.{method}("{field.table}", "{field.row}")?'
    return f'row.get("{field.column}")?'


def _rust_enum(name: str, words: Words) -> list[str]:
    variants = words.variants().items()
    return [
        f"/// {words.doc}",
        "#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]",
        SERDE,
        '#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]',
        "#[non_exhaustive]",
        f"pub enum {name} {{",
        *(f"    /// `{word}`\n    {variant}," for word, variant in variants),
        "}\n",
        f"impl FromCell for {name} {{",
        "    fn from_cell(cell: Cell<'_>) -> Option<Self> {",
        "        match cell {",
        *(f'            Cell::Text("{word}") => Some(Self::{each}),' for word, each in variants),
        "            _ => None,",
        "        }\n    }\n}\n",
        f"impl fmt::Display for {name} {{",
        "    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {",
        "        formatter.pad(match self {",
        *(f'            Self::{variant} => "{word}",' for word, variant in variants),
        "        })\n    }\n}\n",
    ]


def rust(records: Records) -> str:
    lines = [RUST_START]
    for name, words in records.words.items():
        lines += _rust_enum(name, words)
    for name, record in records.records.items():
        within = records.fields_within(name)
        is_exact = all(field.item != "real" for field in within)
        lines += [
            f"/// {record.about}",
            f"#[derive(Clone, Debug, {'Eq, Hash, ' if is_exact else ''}PartialEq)]",
            SERDE,
            "#[non_exhaustive]",
            f"pub struct {name} {{",
        ]
        for field in record.fields:
            lines += [
                *comment("    /// ", field.doc),
                f"    pub {field.name}: {_rust_type(field)},",
            ]
        tables = sorted({field.table for field in within if field.table})
        lines += ["}\n", "#[rustfmt::skip]", f"impl Record for {name} {{"]
        lines += [f"    const TABLES: &[&str] = &[{_quoted(tables)}];"] if tables else []
        lines += ["    fn read(row: Cursor<'_>) -> Result<Self> {", "        Ok(Self {"]
        lines += [f"            {each.name}: {_rust_value(each)}," for each in record.fields]
        lines += ["        })\n    }\n}\n"]
    return joined(lines).removesuffix("\n")
