"""Writes the files that come from capi/*.toml and perfkit.h. With --check, only compares."""

import argparse
import sys
from pathlib import Path

from . import c, python, records, rust
from .header import Header
from .table import Table

TOP = Path(__file__).resolve().parents[2]
HEADER = "include/perfkit/perfkit.h"


def generated() -> dict[str, str]:
    """The text of each file, by its path."""
    table = Table((TOP / "capi/options.toml").read_text())
    header_text = c.with_constants((TOP / HEADER).read_text(), table)
    header = Header(header_text, (TOP / "include/perfkit/arrow_abi.h").read_text())
    results = records.Records((TOP / "capi/results.toml").read_text())
    return {
        HEADER: header_text,
        "capi/option_table.h": c.option_table(table),
        "capi/python/perfkit/_abi.py": python.abi(header, table),
        "capi/python/perfkit/options.py": python.typed_dicts(table),
        "capi/python/perfkit/results.py": records.python(results),
        "capi/rust/src/options/calls.rs": rust.calls(table),
        "capi/rust/src/results.rs": records.rust(results),
        "capi/rust/src/settings.rs": rust.settings(table),
        "capi/rust/sys/src/lib.rs": rust.declarations(header),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    only_checks = parser.parse_args().check
    stale = {
        name: text
        for name, text in generated().items()
        if not (TOP / name).exists() or (TOP / name).read_text() != text
    }
    if only_checks and stale:
        sys.exit(f"out of date: {', '.join(stale)}; run ./dev generate")
    for name, text in stale.items():
        (TOP / name).write_text(text)


main()
