"""Reads the declarations of perfkit.h."""

import re
from collections import namedtuple
from pathlib import Path

HEADER = Path(__file__).resolve().parents[2] / "include/perfkit/perfkit.h"

Function = namedtuple("Function", "result name parameters")
Parameter = namedtuple("Parameter", "type name")


def without_comments(header):
    return re.sub(r"/\*.*?\*/", "", header, flags=re.S)


def functions(header):
    pattern = r"^(\w[\w *]*?) (perfkit_\w+)\((.*?)\);"
    for result, name, listed in re.findall(pattern, without_comments(header), re.M | re.S):
        words = [each.split() for each in listed.split(",") if each != "void"]
        yield Function(result, name, [Parameter(" ".join(w[:-1]), w[-1]) for w in words])


def constants(header):
    """Lines such as "PERFKIT_OK 0"."""
    found = re.findall(r"(PERFKIT_\w+) =\s+(\d+)", without_comments(header))
    return [f"{name} {value}" for name, value in found]
