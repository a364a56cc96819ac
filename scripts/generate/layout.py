"""Lays out generated text as the formatters would, so that generating needs none of them."""

import textwrap
from collections.abc import Iterable

WIDTH = 100


def notice(sources: str) -> str:
    return f"Generated from {sources} by `./dev generate`. Do not edit."


def comment(lead: str, text: str) -> list[str]:
    return textwrap.wrap(
        text, WIDTH, initial_indent=lead, subsequent_indent=lead, break_long_words=False
    )


def listed(start: str, items: Iterable[str], end: str) -> list[str]:
    """One line if that fits, and otherwise a line for each item."""
    items = list(items)
    if len(line := start + ", ".join(items) + end) <= WIDTH:
        return [line]
    indent = start.removesuffix(start.lstrip())
    return [start, *(f"{indent}    {item}," for item in items), indent + end]


def joined(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n"
