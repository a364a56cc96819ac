"""The bindings against perfkit.h. Each declaration becomes C again, for a compiler to judge."""

import ctypes
import re

import pytest
from bindings import pk
from harness import SOURCE, need, run

HEADER = (SOURCE / "include/perfkit/perfkit.h").read_text()
CODE = re.sub(r"/\*.*?\*/", "", HEADER, flags=re.DOTALL)
FUNCTIONS = set(re.findall(r"\b(perfkit_\w+)\((?!\*)", CODE))
CONSTANTS = {name: int(number) for name, number in re.findall(r"(PERFKIT_\w+) = (\d+)", CODE)}
RUST = "".join(path.read_text() for path in sorted((SOURCE / "capi/rust/sys/src").iterdir()))
abi = pk._abi


def compiles(lines, *flags):
    includes = ["#include <perfkit/arrow_abi.h>", "#include <perfkit/perfkit.h>"]
    words = ["-std=gnu11", "-fsyntax-only", "-Werror", f"-I{SOURCE / 'include'}", *flags]
    return run(
        need("cc"), *words, "-xc", "-", input="\n".join(includes + lines), status=None
    ).stderr


def same_type(first, second):
    return f'_Static_assert(__builtin_types_compatible_p({first}, {second}), "{first}");'


def function_type(result, arguments):
    return f"typeof({result} (*)({', '.join(arguments) or 'void'}))"


def same_layout(name, fields, typed=True):
    """`fields` are pairs of a name and a type in C."""
    twin = f"struct twin_{name.split()[-1]}"
    yield f"{twin} {{ {' '.join(f'{kind} {field};' for field, kind in fields)} }};"
    yield f'_Static_assert(sizeof({twin}) == sizeof({name}), "{name}");'
    for field, kind in fields:
        yield f'_Static_assert(offsetof({twin}, {field}) == offsetof({name}, {field}), "{field}");'
        if typed:
            yield same_type(f"typeof((({name}*)0)->{field})", kind)


RUST_TYPES = {"i32": "int32_t", "i64": "int64_t", "u8": "uint8_t", "u64": "uint64_t"}
RUST_TYPES |= {
    "usize": "size_t",
    "f64": "double",
    "c_void": "void",
    "c_char": "char",
    "c_int": "int",
}
RUST_SIGNATURE = r"\(([^)]*)\)(?: -> ([^;>]+))?"


def from_rust(kind):
    if kind.startswith("*"):
        mutability, target = kind[1:].split(" ", 1)
        return from_rust(target) + (" const*" if mutability == "const" else "*")
    if callback := re.fullmatch(rf'Option< ?unsafe extern "C" fn{RUST_SIGNATURE}>', kind):
        return from_rust_signature(*callback.groups())
    return f"struct {kind}" if kind.startswith("Arrow") else RUST_TYPES.get(kind, kind)


def from_rust_signature(parameters, result):
    arguments = [from_rust(kind.strip()) for kind in re.findall(r"\w+: ([^,]+)", parameters)]
    return function_type(from_rust((result or "c_void").strip(" ,")), arguments)


def rust_as_c(source):
    source = " ".join(source.split())
    for name, *signature in re.findall(rf"pub fn (\w+){RUST_SIGNATURE};", source):
        yield same_type(f"typeof(&{name})", from_rust_signature(*signature))
    for name, kind in re.findall(r"pub type (\w+) = ([^;]+);", source):
        yield same_type(name, from_rust(kind))
    for name, body in re.findall(r"pub struct (\w+) \{(.*?)\}", source):
        fields = [field.strip(" ,").split(": ", 1) for field in body.split("pub ")[1:]]
        yield from same_layout(from_rust(name), [(key, from_rust(kind)) for key, kind in fields])


def test_rust_declares_all_of_the_header_and_no_more():
    assert len(FUNCTIONS) > 100
    assert set(re.findall(r"pub fn (\w+)", RUST)) == FUNCTIONS
    constants = re.findall(r"pub const (\w+): i32 = (\d+);", RUST)
    assert {name: int(number) for name, number in constants} == CONSTANTS
    assert compiles(list(rust_as_c(RUST))) == ""


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("source: *const perfkit_source) -> u64", "source: *const perfkit_source) -> i32"),
        ("token: *const perfkit_token)", "token: *mut perfkit_token)"),
        ("pub text_count: usize,", ""),
        ("done: u64", "done: i64"),
        ("exists: *mut i32,\n            error", "exists: *mut u8,\n            error"),
    ],
)
def test_a_wrong_rust_declaration_is_caught(right, wrong):
    assert right in RUST
    assert "static assertion failed" in compiles(
        list(rust_as_c(RUST.replace(right, wrong)))
    ).replace("_", " ")


def test_the_safe_crate_reaches_every_function_and_setting():
    source = "".join(path.read_text() for path in (SOURCE / "capi/rust/src").iterdir())
    options = {name for name in CONSTANTS if "_OPTION_" in name}
    unused = (FUNCTIONS | options) - set(re.findall(r"\w+", source))
    # A Vec is the sink in memory, ProfileSet::open takes two steps, and table_new is for pickles.
    needless = "sink_to_memory", "sink_bytes", "set_open", "table_new"
    assert unused == {f"perfkit_{name}" for name in needless}


CTYPES = {None: "void", ctypes.c_char: "char", ctypes.c_char_p: "char*", ctypes.c_void_p: "void*"}
CTYPES |= {ctypes.c_int32: "int32_t", ctypes.c_int64: "int64_t", ctypes.c_uint64: "uint64_t"}
CTYPES |= {ctypes.c_uint8: "uint8_t", ctypes.c_double: "double", ctypes.c_size_t: "size_t"}
CTYPES |= {abi.Column: "perfkit_column", abi.StoreCallbacks: "perfkit_store_callbacks"}
CTYPES |= {abi.ArrowArrayStream: "struct ArrowArrayStream"}
CTYPES |= {kind: f"perfkit_{kind.__name__.lower()}*" for kind in abi.Handle.__subclasses__()}
# What the library lends to a callback stays a plain address, so that nothing frees it.
LENT = {
    abi.TAKE_FN: {2: "perfkit_profile*", 3: "perfkit_error*"},
    abi.PUT_FN: {2: "perfkit_source*", 3: "perfkit_error**"},
    abi.GET_FN: {2: "perfkit_source**", 3: "perfkit_error**"},
    abi.EXISTS_FN: {3: "perfkit_error**"},
    abi.REMOVE_FN: {2: "perfkit_error**"},
}
FIELD_EXCEPTIONS = {"list": {2: "perfkit_listing*", 3: "perfkit_error**"}}


def from_ctypes(kind, lent=None):
    if kind in CTYPES:
        return CTYPES[kind]
    if hasattr(kind, "_restype_"):
        return from_ctypes_signature(kind._restype_, kind._argtypes_, lent or LENT.get(kind, {}))
    return from_ctypes(kind._type_) + "*"


def from_ctypes_signature(result, arguments, lent):
    words = [from_ctypes(kind) for kind in arguments]
    for at, meant in lent.items():
        assert words[at] == "void" + "*" * meant.count("*")
        words[at] = meant
    return function_type(from_ctypes(result), words)


def test_python_declares_all_of_the_header_and_no_more():
    functions = pk._library.functions
    assert {f"perfkit_{name}" for name in functions} == FUNCTIONS
    lines = []
    for name, function in functions.items():
        lent = {0: "perfkit_listing*"} if name == "listing_add" else {}
        declared = from_ctypes_signature(function.restype, function.argtypes, lent)
        lines.append(same_type(f"typeof(&perfkit_{name})", declared))
    for struct in (abi.Column, abi.StoreCallbacks, abi.ArrowArrayStream):
        fields = [
            (key, from_ctypes(kind, FIELD_EXCEPTIONS.get(key))) for key, kind in struct._fields_
        ]
        lines += same_layout(CTYPES[struct], fields, typed=struct is not abi.ArrowArrayStream)
    assert compiles(lines, "-Dconst=") == ""


def test_python_has_the_headers_constants():
    numbers = {name: number for name, (number, _) in abi.OPTIONS.items()}
    groups = {
        "": abi.STATUSES,
        "format_": abi.FORMATS,
        "measure_": abi.MEASURES,
        "option_": numbers,
    }
    assert {
        f"perfkit_{prefix}{name}".upper(): number
        for prefix, group in groups.items()
        for name, number in group.items()
    } == CONSTANTS
    kinds = re.findall(r"PERFKIT_OPTION_(\w+) = \d+,?\s*/\* (\w+)", HEADER)
    assert {name.upper(): kind for name, (_, kind) in abi.OPTIONS.items()} == dict(kinds)


def test_every_setting_is_a_python_keyword():
    groups = [getattr(pk.options, name) for name in pk.options.__all__ if name != "Grouping"]
    keywords = {name for group in groups for name in group.__annotations__}
    keywords |= {"metric", "percent_above", "stages"}  # Plain parameters.
    numbered = keywords - {"progress", "cancel", "output"}
    assert {pk._call.C_NAMES.get(name, name) for name in numbered} == set(abi.OPTIONS)
