"""The calls that run programs. A command is a list of words, which no shell sees."""

import ctypes
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Unpack

from . import _abi, options
from ._bytes import (
    Data,
    Input,
    Output,
    anchored,
    is_url,
    listed,
    paths_and_sources,
    sink_of,
    source_of,
)
from ._call import Call, checked
from ._costs import Costs, read_costs
from ._library import Path, array, encode
from ._result import Result, result_of


def _call_for(settings: Mapping[str, object], allowed: type, **more: object) -> Call:
    return Call({"inherit_environment": True, **checked(settings, allowed), **more})


def _words(command: Sequence[Path]) -> tuple[object, int]:
    if isinstance(command, str | bytes):
        raise TypeError("a command is a list of words, such as ['cargo', 'build']")
    return array(ctypes.c_char_p, [encode(word) for word in command]), len(command)


def record(command: Sequence[Path], folder: Path, **settings: Unpack[options.Record]) -> Result:
    """Records a build into `folder`: its steps, and a profile of each run of rustc or clang.

    A build that fails is a result too. Its facts are exit_code or signal, timed_out and wall_time.
    """
    call = _call_for(settings, options.Record)
    arguments = *_words(command), encode(folder), call.options
    return result_of(call, "record", *arguments)


def run_valgrind(
    command: Sequence[Path], folder: Path, **settings: Unpack[options.Valgrind]
) -> Costs:
    """Counts a command into `folder`, which can then serve as a baseline."""
    call = _call_for(settings, options.Valgrind)
    handle = call.make(_abi.Costs, "valgrind_run", *_words(command), encode(folder), call.options)
    return Costs(handle, partial(read_costs, anchored(folder)))


def _merge(name: str, inputs: list[Input], to: Output, settings: options.Merge) -> Result:
    call = _call_for(settings, options.Merge)
    arguments = *paths_and_sources(inputs, call), call.options, sink_of(to, call)
    return result_of(call, name, *arguments)


def merge_pgo(
    inputs: Input | Iterable[Input], to: Output, **settings: Unpack[options.Merge]
) -> Result:
    """Merges LLVM's raw profiles into a .profdata file, or GCC's .gcda files into a folder."""
    return _merge("merge_pgo", listed(inputs), to, settings)


def merge_bolt(
    inputs: Input | Iterable[Input], to: Output, **settings: Unpack[options.Merge]
) -> Result:
    """Merges BOLT's .fdata files or perf's samples, or folders of them, into one."""
    return _merge("merge_bolt", listed(inputs), to, settings)


def _path_or_source(profile: Input, call: Call) -> tuple[object, object]:
    if isinstance(profile, Data) or is_url(profile):
        return None, source_of(profile, call)
    return encode(profile), None


def show_pgo(profile: Input, /, **settings: Unpack[options.ShowPgo]) -> Result:
    """What a raw, indexed or .fdata profile holds, in the tables "functions" and "facts"."""
    call = _call_for(settings, options.ShowPgo)
    return result_of(call, "pgo_show", *_path_or_source(profile, call), call.options)


def compare_pgo(base: Input, change: Input, /, **settings: Unpack[options.ComparePgo]) -> Result:
    """How far two profiles overlap, and which of the base's counts no longer fit the change."""
    call = _call_for(settings, options.ComparePgo)
    arguments = *_path_or_source(base, call), *_path_or_source(change, call), call.options
    return result_of(call, "pgo_compare", *arguments)


def run_pipeline(
    recipe: Path, stages: Sequence[_abi.Stage], **settings: Unpack[options.Pipeline]
) -> Result:
    """Runs stages of the recipe in a TOML file, as far as the first gate that does not pass."""
    call = _call_for(settings, options.Pipeline, stages=stages)
    return result_of(call, "pipeline_run", encode(recipe), call.options)


def doctor(**settings: Unpack[options.Search]) -> Result:
    """The compilers and profile tools on PATH."""
    call = _call_for(settings, options.Search)
    return result_of(call, "doctor", call.options)
