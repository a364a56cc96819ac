"""What the tests of `perfkit valgrind` share."""

import csv

import pytest
from harness import TOOLS, missing, need


@pytest.fixture(params=["debian", "conda-forge"])
def valgrind(request):
    """The flag that chooses one."""
    newest = TOOLS / "valgrind/bin/valgrind"
    if request.param == "conda-forge" and not newest.exists():
        missing("conda-forge's Valgrind")
    return f"--valgrind={need('valgrind') if request.param == 'debian' else newest}"


def count(perfkit, *words, into="run", **options):
    return perfkit.json("valgrind", "run", "-o", into, *words, **options)


def functions(perfkit, folder="run"):
    text = perfkit("valgrind", "report", folder, "--top", "0", "--format", "csv").stdout
    return {(row["region"], row["function"]): row for row in csv.DictReader(text.splitlines())}


def codes(result):
    return {diagnostic["code"] for diagnostic in result["diagnostics"]}
