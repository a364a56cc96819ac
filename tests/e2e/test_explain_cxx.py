"""What every command and binding makes of a C++ build, and the advice on it."""

import json

import pytest
from bindings import pk, self_times
from cxx_project import codes, write
from harness import need

pytest_plugins = ["weather"]


def test_each_planted_fault_is_a_finding_with_its_place(perfkit, weather):
    findings = {
        each["code"]: each for each in perfkit.json("explain", weather, "--cores", "8")["findings"]
    }
    places = {code: (each["subject"], each["location"]) for code, each in findings.items()}
    assert places["unused_include"] == ("#include <regex> in station.h", "station.h:4")
    assert places["repeated_template"] == ("Series<double>", "series.h:10")
    assert places["slow_generator"] == places["needless_wait"] == ("odds.h", "CMakeLists.txt:7")
    assert "only forecast.cc" in findings["needless_wait"]["advice"]
    assert "<algorithm>" in findings["precompile_header"]["advice"]
    assert "<regex>" not in findings["precompile_header"]["advice"]


def test_a_precompiled_header_waits_for_what_its_target_does(perfkit, weather):
    findings = perfkit.json("explain", weather, "--cores", "8")["findings"]
    finding = next(each for each in findings if each["code"] == "precompile_header")
    # With a core for each file, making the header first costs about as much as it spares.
    assert finding["wall_saving"] < finding["cpu_saving"] / 10


def test_the_bindings_give_what_the_command_does(perfkit, weather):
    for by in ["header", "template", "file"]:
        rows = pk.open(weather).summary(by=by).rows
        expected = self_times(perfkit.json("summarize", weather, "--by", by))
        assert dict(zip(rows["label"], rows["self_time"], strict=True)) == expected
    headers = pk.open(weather).explain(clean=True).table("headers")
    assert list(headers["name"])[:2] == ["station.h", "series.h"]
    assert list(headers["files"])[:2] == [6, 4]
    assert pk.has_feature("clang_traces")


def test_an_item_joins_the_front_end_and_the_back_end(perfkit, weather):
    rows = perfkit.json("summarize", weather, "--by", "item")["query_data"]
    (row,) = (row for row in rows if row["label"] == "Series::Describe")
    assert row["instance_count"] == 4
    assert {"instantiation", "optimizer"} <= {phase["name"] for phase in row["phases"]}


def test_views_and_saved_summaries(perfkit, weather, tmp_path):
    assert ";/usr/include/c++/12/regex;" in perfkit("render", "folded", weather, "-o", "-").stdout
    trace = json.loads(perfkit("render", "trace", weather, "-o", "-").stdout)
    assert "rain.cc" in {each["args"]["name"] for each in trace if each["name"] == "process_name"}
    for view in ["perfetto", "flamegraph", "report"]:
        perfkit("render", view, weather, "-o", view)
    assert "Series\\u003cdouble" in (tmp_path / "report").read_text()
    (tmp_path / "saved.json").write_text(
        perfkit("summarize", weather, "--by", "header", "--json").stdout
    )
    diff = perfkit.json("diff", "saved.json", weather, "--by", "header", "--fail-above", "1")
    assert (diff["verdict"], codes(diff)) == ("passed", [])


HEAVY = "#pragma once\n" + "".join(
    f"struct Heavy{n} {{ int f() {{ return {n}; }} }};\n" for n in range(6000)
)


def findings_on(perfkit, folder, common, sources, *flags):
    files = {
        f"{name}.cc": f'#include "common.h"\nCommon common;\n{text}\n'
        for name, text in sources.items()
    }
    objects = " ".join(f"{name}.o" for name in sources)
    write(
        folder,
        {
            "heavy.h": HEAVY,
            "common.h": f"{common}struct Common {{}};",
            "Makefile": f"all: {objects}\n",
            **files,
        },
    )
    perfkit("record", "-o", "rec", "--", need("make"), f"CXX={need('clang++-22')}")
    return {each["code"]: each for each in perfkit.json("explain", "rec", *flags)["findings"]}


def test_an_include_is_not_charged_for_what_another_brings_in_too(perfkit, tmp_path):
    sources = dict.fromkeys("abc", '#include "heavy.h"\nHeavy1 used;')
    assert not {"unused_include", "heavy_include"} & set(
        findings_on(perfkit, tmp_path, '#include "heavy.h"\n', sources)
    )


def test_an_include_moves_to_the_file_that_needs_it(perfkit, tmp_path):
    sources = {"a": "Heavy1 used;", "b": "", "c": "", "d": ""}
    found = findings_on(perfkit, tmp_path, '\n#include "heavy.h"\n', sources, "--touch", "heavy.h")
    assert found["unused_include"]["location"] == "common.h:2"
    assert "add it where it is needed: a.cc." in found["unused_include"]["advice"]
    assert "b.cc, c.cc, d.cc" in found["rebuild_cascade"]["problem"]


def test_an_include_that_its_header_uses_is_not_called_unused(perfkit, tmp_path):
    common = '#include "heavy.h"\nvoid Take(Heavy2* heavy);\n'
    found = findings_on(perfkit, tmp_path, common, dict.fromkeys("abcd", ""))
    assert "unused_include" not in found
    assert "`Heavy2` on line 2" in found["heavy_include"]["problem"]


@pytest.mark.parametrize(
    ("header", "use"),
    [
        ("int operator+(Light, Light);", "int sum = Light() + Light();"),
        ('int Add(const char*);\nstatic int added = Add("plugin");', ""),
        ("#include <chrono>", "using namespace std::literals;\nauto pause = 10ms;"),
    ],
)
def test_an_include_that_is_used_without_a_name_stays(perfkit, tmp_path, header, use):
    write(tmp_path, {"unnamed.h": f'#include "heavy.h"\n{header}'})
    common = 'struct Light {};\n#include "unnamed.h"\n'
    findings_on(perfkit, tmp_path, common, dict.fromkeys("abcd", use))
    subjects = [each["subject"] for each in perfkit.json("explain", "rec")["findings"]]
    assert '#include "heavy.h" in unnamed.h' in subjects
    assert '#include "unnamed.h" in common.h' not in subjects


@pytest.mark.parametrize(
    ("first", "is_advised"), [("", True), ("#define _XOPEN_SOURCE 600", False)]
)
def test_a_header_that_a_define_configures_is_not_precompiled(perfkit, tmp_path, first, is_advised):
    sources = dict.fromkeys("abcdef", "#include <string>\nstd::string* text;")
    sources["a"] = f"{first}\n{sources['a']}"
    assert ("precompile_header" in findings_on(perfkit, tmp_path, "", sources)) == is_advised


def test_waiting_for_data_that_is_named_as_an_input_is_not_needless(perfkit, tmp_path):
    makefile = "a.o: data.bin\ndata.bin:\n\tsleep 1; echo >$@\n"
    write(
        tmp_path,
        {"Makefile": makefile, "a.c": '#include <stdio.h>\nasm(".incbin \\"data.bin\\"");'},
    )
    perfkit("record", "-o", "rec", "--", need("make"), f"CC={need('clang-22')}")
    findings = perfkit.json("explain", "rec", "--cores", "2")["findings"]
    assert [each["code"] for each in findings] == ["slow_generator"]


def test_a_long_file_and_a_slow_link_on_the_critical_path(perfkit, tmp_path):
    manifest = """rule cc
  command = cc -c $in -o $out
rule link
  command = cc $in -o $out
build long.o: cc long.c
build short.o: cc short.c
build app: link long.o short.o
"""
    runs = [(0, 500, "short.o"), (0, 8000, "long.o"), (8000, 10000, "app")]
    log = "".join(f"{start}\t{end}\t0\t{name}\t{end}\n" for start, end, name in runs)
    write(tmp_path, {"build.ninja": manifest, ".ninja_log": f"# ninja log v7\n{log}"})
    findings = perfkit.json("explain", ".")["findings"]
    assert [(each["code"], each["location"], each["wall_saving"] / 1e9) for each in findings] == [
        ("long_file", "long.c:1", 3.5),
        ("slow_linker", "build.ninja:7", 1.5),
    ]
