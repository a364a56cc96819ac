"""The crate perfkit-sys, and the safe crate's method for each option."""

from .header import Header, Signature
from .layout import comment, joined, listed, notice
from .table import Option, Table, Words

SYS_START = f"""\
// {notice("perfkit.h")}

//! Raw declarations of `perfkit/perfkit.h`, which documents them.
//!
//! The crate `perfkit` is the safe way to use them.
#![allow(non_camel_case_types)]

use std::ffi::{{c_char, c_int, c_void}};
use std::marker::{{PhantomData, PhantomPinned}};

pub type perfkit_status = i32;
"""

OPAQUE = """\
#[repr(C)]
pub struct {} {{
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}}
"""

SETTINGS_START = f"""\
// {notice("capi/options.toml")}

//! One method of [`Options`] for each numbered setting, and the words that some take.

use crate::options::{{Options, Reads, Value}};
use crate::remedy::Takes;
use perfkit_sys::*;
use std::ffi::OsStr;
use std::time::Duration;
"""

CALLS_START = f"""\
// {notice("capi/options.toml")}

//! For each kind of call, the options that it reads.

use super::{{For, Options, Reads, MONITOR, OUTPUT}};
use perfkit_sys::*;
"""

SKIP_FORMATTING = "#[rustfmt::skip]"

C_TYPES = {
    "void": "c_void",
    "char": "c_char",
    "double": "f64",
    "int": "c_int",
    "int32_t": "i32",
    "int64_t": "i64",
    "size_t": "usize",
    "uint8_t": "u8",
    "uint64_t": "u64",
}

# For each of the table's types, a method's parameters and the Value that they make.
METHODS = {
    "flag": ("value: bool", "Flag(value)"),
    "integer": ("value: u64", "integer(value)"),
    "real": ("value: f64", "Real(value)"),
    "duration": ("value: Duration", "milliseconds(value)"),
    "text": ("value: impl AsRef<OsStr>", "text(value)"),
    "path": ("value: impl AsRef<OsStr>", "text(value)"),
    "word": ("value: {words}", "text(value.word())"),
    "list": ("value: impl IntoIterator<Item = impl AsRef<OsStr>>", "list(value)"),
    "pairs": ("name: &str, value: impl AsRef<OsStr>", "pair(name, value)"),
    "pairs of float": ("name: &str, value: f64", "pair(name, value.to_string())"),
}


def _type(kind: str) -> str:
    if not kind.endswith("*"):
        return C_TYPES.get(kind, kind.removeprefix("struct "))
    target = kind[:-1]
    plain = target.removesuffix(" const") if "*" in target else target.removeprefix("const ")
    return f"*{'mut' if plain == target else 'const'} {_type(plain)}"


def _function(start: str, signature: Signature, end: str) -> list[str]:
    parameters = (f"{name}: {_type(kind)}" for name, kind in signature.parameters.items())
    result = "" if signature.result == "void" else f" -> {_type(signature.result)}"
    return listed(f"{start}(", parameters, f"){result}{end}")


def _callback(start: str, signature: Signature, end: str) -> list[str]:
    return _function(f'{start} Option<unsafe extern "C" fn', signature, f">{end}")


def declarations(header: Header) -> str:
    lines = [SYS_START]
    lines += [f"pub const {name}: i32 = {number};" for name, number in header.constants.items()]
    lines += ["", *map(OPAQUE.format, [*header.handles, "ArrowArray", "ArrowSchema"])]
    for name, signature in header.callbacks.items():
        lines += [SKIP_FORMATTING, *_callback(f"pub type {name} =", signature, ";"), ""]
    for name, fields in header.structs.items():
        # One with callbacks owns a context, which a copy would release twice.
        has_callbacks = any(isinstance(kind, Signature) for kind in fields.values())
        lines += ["#[repr(C)]", SKIP_FORMATTING if has_callbacks else "#[derive(Clone, Copy)]"]
        lines.append(f"pub struct {name} {{")
        for field, kind in fields.items():
            if isinstance(kind, Signature):
                lines += _callback(f"    pub {field}:", kind, ",")
            else:
                lines.append(f"    pub {field}: {_type(kind)},")
        lines += ["}", ""]
    lines += [SKIP_FORMATTING, 'extern "C" {']
    for name, signature in header.functions.items():
        lines += _function(f"    pub fn {name}", signature, ";")
    return joined([*lines, "}"])


def _enum(name: str, words: Words) -> list[str]:
    variants = words.variants().items()
    return [
        f"/// {words.doc}",
        "#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]",
        "#[non_exhaustive]",
        f"pub enum {name} {{",
        *(f"    /// `{word}`\n    {variant}," for word, variant in variants),
        "}\n",
        f"impl {name} {{",
        "    pub(crate) fn word(self) -> &'static str {",
        "        match self {",
        *(f'            Self::{variant} => "{word}",' for word, variant in variants),
        "        }\n    }\n}\n",
    ]


def _method(option: Option) -> str:
    parameters, value = METHODS.get(f"{option.type} of {option.of}", METHODS[option.type])
    signature = ["self", parameters.format(words=option.words)]
    return joined(
        [
            *comment("    /// ", option.doc),
            *listed(f"    pub fn {option.method}(", signature, ") -> Self"),
            f"    where\n        C: Reads<{option.constant}>,\n    {{",
            f"        self.with({option.constant}, Value::{value})",
            "    }",
        ]
    )


def _entry(option: Option, table: Table) -> list[str]:
    start = f'    ({option.constant}, "{option.method}", Takes::'
    if option.type != "word":
        return [f"{start}{'Pair' if option.type == 'pairs' else option.c_type.title()}),"]
    variants = table.words[option.words].variants().items()
    pairs = (f'("{word}", "{option.words}::{variant}")' for word, variant in variants)
    return listed(f"{start}Word(&[", pairs, "])),")


def settings(table: Table) -> str:
    options = [option for option in table.options if option.method]
    lines = [SETTINGS_START]
    for name, words in table.words.items():
        lines += _enum(name, words)
    lines += ["impl<C> Options<C> {", "\n".join(map(_method, options)) + "}", ""]
    lines += [SKIP_FORMATTING, "pub(crate) const METHODS: &[(i32, &str, Takes)] = &["]
    for option in options:
        lines += _entry(option, table)
    return joined([*lines, "];"])


def calls(table: Table) -> str:
    lines = [CALLS_START]
    for name, call in table.rust.items():
        named = call.groups.split() if call.groups or call.more else [name]
        # Python opens URLs in any call, and Rust only in those that say so.
        groups = table.with_bases(named) - ({"Remote"} - set(named))
        reads = {
            each.constant: [each.method]
            for each in table.options
            if each.method and (groups & set(each.python.split()) or each.name in call.more.split())
        }
        if "Monitor" in groups:
            reads["MONITOR"] = ["on_progress", "cancel"]
        if groups & {"Process", "Pipeline"}:
            reads["OUTPUT"] = ["on_output"]
        links = (f"[`{each}`](Options::{each})" for methods in reads.values() for each in methods)
        lines += [
            f"/// {call.doc}\n///",
            *comment("/// ", f"It takes {', '.join(links)}."),
            "#[derive(Clone, Copy, Debug)]",
            f"pub enum {name} {{}}\n",
            f"impl {name} {{",
            "    /// The defaults.",
            "    pub fn new() -> Options<Self> {\n        Options::empty()\n    }\n}\n",
            f"impl For<{name}> for {name} {{}}",
            *(f"impl Reads<{constant}> for {name} {{}}" for constant in reads),
            "",
        ]
    return joined(lines[:-1])
