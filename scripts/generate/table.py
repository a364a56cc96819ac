"""Reads capi/options.toml, which explains its own keys."""

import tomllib
from dataclasses import dataclass, field
from typing import Literal

# For each of the table's types, that of the setter in C.
C_TYPES = {
    "flag": "flag",
    "integer": "integer",
    "duration": "integer",
    "real": "real",
    "text": "text",
    "path": "text",
    "word": "text",
    "list": "list",
    "pairs": "list",
}


@dataclass
class Option:
    name: str
    group: str
    number: int
    type: str
    doc: str
    of: str = "str"
    words: str = ""
    python: str = ""
    keyword: str = ""
    method: str | Literal[False] = ""

    def __post_init__(self) -> None:
        self.constant = f"PERFKIT_OPTION_{self.name.upper()}"
        self.c_type = C_TYPES[self.type]
        self.keyword = self.keyword or self.name.removesuffix("_ms")
        if self.method == "":
            self.method = self.name.removesuffix("_ms")


@dataclass
class Words:
    choices: str
    doc: str
    alias: bool = False

    def variants(self) -> dict[str, str]:
        """Rust's name for each word."""
        return {each.lower(): each.replace("_", "") for each in self.choices.split()}

    def quoted(self) -> str:
        return ", ".join(f'"{word}"' for word in self.variants())


@dataclass
class Keywords:
    bases: str = "TypedDict"
    doc: str = ""
    fields: list[str] = field(default_factory=list)


@dataclass
class RustCall:
    doc: str
    groups: str = ""
    more: str = ""


class Table:
    def __init__(self, text: str) -> None:
        toml = tomllib.loads(text)
        self.options = [
            Option(name, group, **keys)
            for group, options in toml["options"].items()
            for name, keys in options.items()
        ]
        self.also: dict[str, str] = toml["also"]
        self.words = {name: Words(**keys) for name, keys in toml["words"].items()}
        self.python = {name: Keywords(**keys) for name, keys in toml["python"].items()}
        self.rust = {name: RustCall(**keys) for name, keys in toml["rust"].items()}

        numbers = [option.number for option in self.options]
        for option in self.options:
            if numbers.count(option.number) > 1:
                raise ValueError(f"{option.name} shares its number with another option")
            if unknown := set(option.python.split()) - set(self.python):
                raise ValueError(f"{option.name} is in {unknown}, which [python] lacks")

    def with_bases(self, groups: list[str]) -> set[str]:
        known = set(groups) & set(self.python)
        return known.union(
            *(self.with_bases(self.python[each].bases.split(", ")) for each in known)
        )
