"""The C tests of tests/capi, and the promises of the shared library."""

import re
import sys

import pytest
from harness import BUILD, SOURCE, need, run

sys.path.append(str(SOURCE / "tests/capi"))
import abi
from c_header import HEADER, constants, functions

LIBRARY = BUILD / "capi/libperfkit-c.so.1"
C_TESTS = BUILD / "tests/capi/c_tests"
RECORDING = SOURCE / "examples/demo/recording.mm_profdata.xz"
NAMES = [function.name for function in functions(HEADER.read_text())]

C_TEST_NAMES = [
    name
    for path in sorted((SOURCE / "tests/capi").glob("*_test.*"))
    for name in re.findall(r"^void (test_\w+)\(", path.read_text(), re.M)
]


@pytest.mark.parametrize("name", C_TEST_NAMES)
def test_in_c(name, tmp_path):
    if "_with_" in name:
        need(name.split("_with_")[1].replace("_", "-"))
    # Scribbling on freed memory exposes its use by code that the sanitizer did not instrument.
    sanitizer = {"ASAN_OPTIONS": "detect_leaks=1:max_free_fill_size=65536"}
    result = run(C_TESTS, name, RECORDING, cwd=tmp_path, env=sanitizer)
    assert result.stdout + result.stderr == ""


def test_the_c_tests_run_under_the_sanitizer():
    assert "__asan_init" in run(need("nm"), C_TESTS).stdout


def test_the_library_exports_the_header_and_nothing_else():
    listed = run(need("nm"), "--dynamic", "--defined-only", "--format=just-symbols", LIBRARY)
    symbols = [word for word in listed.stdout.split() if not word.startswith("PERFKIT_")]
    assert {re.sub(r"@@PERFKIT_\d+$", "", symbol) for symbol in symbols} == set(NAMES)
    assert all("@@" in symbol for symbol in symbols)
    assert "[libperfkit-c.so.1]" in run(need("readelf"), "--dynamic", LIBRARY).stdout


def test_every_option_is_read():
    options = re.findall(r"(PERFKIT_OPTION_\w+) = \d", HEADER.read_text())
    readers = "".join(path.read_text() for path in (SOURCE / "capi").glob("*.cc"))
    assert len(options) > 80
    assert [name for name in options if not re.search(rf"{name}\b", readers)] == []


def test_the_abi_is_as_promised():
    need("abidiff")
    assert abi.breaks(LIBRARY) == ""


def test_the_baseline_promises_all_of_the_header():
    promised = (abi.BASELINE / "libperfkit-c.abi").read_text()
    assert [name for name in NAMES if f"<function-decl name='{name}'" not in promised] == []
    lines = (abi.BASELINE / "constants.txt").read_text().splitlines()
    assert lines == constants(HEADER.read_text())


def build_stand_in(folder, old="", new="", debug="-g"):
    """A library of empty functions, from the header with one edit."""
    need("abidiff")
    text = HEADER.read_text()
    assert old in text
    header = folder / "perfkit.h"
    header.write_text(text.replace(old, new, 1))
    bodies = [
        f"{each.result} {each.name}({', '.join(p.type for p in each.parameters)}) {{ throw 0; }}\n"
        for each in functions(header.read_text())
    ]
    (folder / "empty.cc").write_text('#include "perfkit.h"\n' + "".join(bodies))
    exports = (
        SOURCE / "capi/exports.map"
    ).read_text() + "PERFKIT_LATER { global: perfkit_later; };"
    (folder / "exports.map").write_text(exports)
    linking = "-Wl,--version-script=exports.map,-soname=libperfkit-c.so.1"
    run(need("c++"), debug, "-shared", "-fPIC", linking, "empty.cc", "-o", "empty.so", cwd=folder)
    return folder / "empty.so", header


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("  const char* heading;", "  int64_t inserted;\n  const char* heading;", "inserted"),
        ("size_t perfkit_set_size(const perfkit_set* set);", "", "perfkit_set_size"),
        ("int32_t option, int64_t value", "int32_t option, int32_t value", "set_integer"),
        ("(*perfkit_write_fn)(void* context,", "(*perfkit_write_fn)(", "perfkit_sink_to_callback"),
        ("PERFKIT_NOT_FOUND = 3", "PERFKIT_NOT_FOUND = 30", "PERFKIT_NOT_FOUND 3"),
    ],
    ids=["field", "function", "parameter", "callback", "constant"],
)
def test_the_check_catches_a_break(tmp_path, old, new, named):
    assert named in abi.breaks(*build_stand_in(tmp_path, old, new))


def test_the_check_allows_additions(tmp_path):
    old = "void perfkit_error_free("
    added = "enum { PERFKIT_LATER = 13 };\nvoid perfkit_later(int32_t value);\n"
    assert abi.breaks(*build_stand_in(tmp_path, old, added + old)) == ""


def test_the_check_refuses_a_library_without_debug_information(tmp_path):
    with pytest.raises(ValueError, match="no debug information"):
        abi.breaks(*build_stand_in(tmp_path, debug="-g0"))
