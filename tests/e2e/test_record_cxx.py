"""`perfkit record` on ninja, CMake, Meson and make, and build folders as input."""

import json
import posixpath
import re
import shutil

import pytest
from cxx_project import FILES, SOURCES, codes, configure, digests, write
from harness import SOURCE, need, run


@pytest.fixture
def source(tmp_path):
    return write(tmp_path / "small", FILES)


def files_of(perfkit, folder):
    return sorted(each["label"] for each in perfkit.json("summarize", folder)["crates"])


def step_ending(explanation, *endings):
    (step,) = (each for each in explanation["steps"] if each["name"].endswith(endings))
    return step


@pytest.mark.parametrize(
    ("tool", "compiler"),
    [
        *[(tool, "clang-22") for tool in ("ninja", "cmake", "meson", "make")],
        *[("ninja", "clang-14"), ("make", "clang-14"), ("ninja", "clang-19")],
        *[("ninja", "gcc"), ("cmake", "gcc"), ("make", "gcc")],
    ],
)
def test_a_recording_has_the_build_and_leaves_it_as_it_was(perfkit, source, tool, compiler):
    _, build, clean = configure(tool, source, compiler)
    run(*build)
    unrecorded = digests(source)
    run(*clean)
    said = perfkit("record", "-o", "a folder: $odd", "--", *build).stderr
    assert "warning" not in said
    assert digests(source) == unrecorded
    assert "nothing was rebuilt" in perfkit("record", "-o", "again", "--", *build).stderr

    explanation = perfkit.json("explain", "a folder: $odd")
    assert not set(codes(explanation)) - {"poor_replay"}
    assert not explanation["cpu_time_is_estimated"]
    kinds = sorted(step["kind"] for step in explanation["steps"])
    assert kinds == ["command", *["compile"] * 5, *["link"] * 3]
    table, user = (
        step_ending(explanation, "table.h"),
        step_ending(explanation, "a/util.o", "a/util.c.o", "a_util.c.o"),
    )
    assert "generate" in table["needs"]
    assert table["name"] in user["needs"]
    assert "libparts.a" in step_ending(explanation, "app")["needs"]
    assert explanation["critical_path"][-1] == "app"
    assert {each["name"]: each["files"] for each in explanation["headers"]}["parts.h"] == 2

    touched = perfkit.json("explain", "a folder: $odd", "--touch", "table.h")
    rebuilt = {step["name"] for step in touched["steps"] if step["slack"] is not None}
    assert rebuilt == {user["name"], "libparts.a", "app"}
    if compiler == "gcc":
        assert "only clang writes" in perfkit("summarize", "a folder: $odd", status=1).stderr
    else:
        assert files_of(perfkit, "a folder: $odd") == sorted(SOURCES)


def test_the_includes_are_those_that_the_compiler_saw(perfkit, tmp_path):
    sources = ["humidity.cc", "main.cc"]
    flags = [need("clang++-22"), "-std=c++20", "-w", "-c"]
    paths = [SOURCE / "examples/weather" / name for name in sources]
    script = " && ".join(" ".join(map(str, [*flags, path])) for path in paths)
    perfkit("record", "-o", "rec", "--", "sh", "-c", script)
    files = json.loads(next((tmp_path / "rec").glob("sources-*.json")).read_text())["files"]
    found = {
        (file["path"], files[target]["path"])
        for file in files
        for include in file["includes"]
        for target in include["files"]
    }
    seen = set()
    for path in paths:
        stack = [str(path)]
        printed = run(*flags, "-E", "-H", "-fshow-skipped-includes", path).stderr
        for dots, header in re.findall(r"^(\.+) (.*)", printed, re.M):
            stack[len(dots) :] = [posixpath.normpath(header)]
            seen.add((stack[-2], stack[-1]))
    # Those under a false #if are found too, which only makes savings smaller.
    assert len(seen - found) < 0.01 * len(seen)
    assert len(found - seen) < 0.15 * len(seen)


@pytest.mark.parametrize("compiler", ["clang-14", "clang-22"])
def test_one_call_with_several_sources_is_several_steps(perfkit, source, compiler):
    (source / "table.h").write_text("enum { kOne = 1 };\n")
    words = [need(compiler), "-I.", "main.c", "a/util.c", "-DB=A", "-o", "app"]
    perfkit("record", "-o", "../rec", "--", *words, cwd=source)
    assert files_of(perfkit, "rec") == ["a/util.c", "main.c"]
    assert len(step_ending(perfkit.json("explain", "rec"), "app")["needs"]) == 2
    assert not list(source.rglob("*.json"))


def test_a_file_with_the_name_of_the_trace_is_not_overwritten(perfkit, source):
    (source / "main.json").write_text("mine")
    said = perfkit("record", "-o", "../rec", "--", need("clang-14"), "-c", "main.c", cwd=source)
    assert (source / "main.json").read_text() == "mine"
    assert "no trace" in said.stderr


def test_a_failed_build_passes_its_status_on_and_refuses_gates(perfkit, source):
    _, build, clean = configure("make", source, "clang-22")
    perfkit("record", "-o", "good", "--", *build)
    run(*clean)
    (source / "b/util.c").write_text("broken")
    perfkit("record", "-o", "bad", "--", *build, "-k", status=2)
    assert "unfinished_build" in codes(perfkit.json("explain", "bad"))
    perfkit("diff", "good", "bad", "--fail-above", "500", status=1)


def test_gates_refuse_a_build_that_lacks_files_and_repeats_are_runs(perfkit, source):
    _, build, clean = configure("make", source, "clang-22")
    for folder in ["base", "base", "change"]:
        run(*clean)
        perfkit("record", "-o", folder, "--", *build)
    assert perfkit.json("aggregate", "base", "--by", "header")["run_count"] == 2
    gate = ["--fail-above", "cpu_time=100000"]
    assert perfkit.json("diff", "change", "change", *gate)["verdict"] == "passed"
    (source / "main.c").touch()
    perfkit("record", "-o", "edit", "--", *build)
    assert "lacks 3 of the 4 files" in perfkit("diff", "base", "edit", *gate, status=1).stderr
    demo = SOURCE / "examples/demo/recording.mm_profdata.xz"
    assert "cannot be set against" in perfkit("diff", "base", demo, status=1).stderr


@pytest.mark.parametrize("compiler", ["clang-14", "clang-22", "gcc"])
def test_it_says_when_ccache_answered(perfkit, source, tmp_path, compiler):
    launcher = f"-DCMAKE_C_COMPILER_LAUNCHER={need('ccache')}"
    _, build, clean = configure("ninja", source, compiler, launcher)
    env = {"CCACHE_DIR": tmp_path / "cache"}
    assert "ccache" not in perfkit("record", "-o", "cold", "--", *build, env=env).stderr
    run(*clean)
    (source / "b/util.c").write_text("int B(void) { return 2 - 1; }\n")
    assert (
        "ccache answered for 3 files"
        in perfkit("record", "-o", "warm", "--", *build, env=env).stderr
    )
    if compiler != "gcc":
        assert files_of(perfkit, "cold") == sorted(SOURCES)
        assert "ccache" in perfkit("diff", "warm", "warm", "--fail-above", "5", status=1).stderr


@pytest.mark.parametrize("compiler", ["clang-14", "clang-22", "gcc"])
def test_a_command_in_a_response_file_keeps_its_list_of_headers(perfkit, source, compiler):
    (source / "flags").write_text("-MD -MF 'main list.d'\n-c main.c -o main.o")
    perfkit("record", "-o", "../rec", "--", need(compiler), "@flags", cwd=source)
    assert "parts.h" in (source / "main list.d").read_text()
    assert [each["name"] for each in perfkit.json("explain", "rec")["headers"]] == ["parts.h"]
    assert compiler == "gcc" or files_of(perfkit, "rec") == ["main.c"]


def test_a_makefile_sees_nothing_of_the_recording(perfkit, source):
    makefile = """MAKEOVERRIDES =
MAKEFILES = mine
all:
\t@echo $(MAKEFLAGS) [$(MAKEFILE_LIST)] [$$MAKEFILES] >seen
\t$(MAKE) -f Makefile CC=clang-22 main.o
%::
\techo $@ >>seen
outer.mk: ;
"""
    write(source, {"outer.mk": makefile})
    make = [need("make"), "-k", "-f", "outer.mk"]
    perfkit("record", "-o", "../rec", "--", *make, cwd=source)
    recorded = (source / "seen").read_text()
    run(*make, cwd=source)
    assert recorded == (source / "seen").read_text()
    assert files_of(perfkit, "rec") == ["main.c"]


def test_a_command_that_is_told_to_end_can_clean_up(perfkit, source):
    recipe = "trap 'touch cleaned; exit' TERM; kill $$PPID; for n in 1 2 3; do sleep 1; done"
    write(source, {"end.mk": f"all:\n\t{recipe}\n"})
    perfkit("record", "-o", "../rec", "--", need("make"), "-f", "end.mk", cwd=source)
    assert (source / "cleaned").exists()


def test_it_says_when_the_objects_name_its_flags(perfkit, source):
    words = [need("clang-22"), "-g", "-grecord-gcc-switches", "-c", "main.c"]
    assert "flags for tracing" in perfkit("record", "-o", "../rec", "--", *words, cwd=source).stderr


def test_a_gate_refuses_a_build_folder_that_is_older_than_its_sources(perfkit, source):
    folder, build, _ = configure("ninja", source, "clang-22", "-DCMAKE_C_FLAGS=-ftime-trace")
    run(*build)
    shutil.copytree(folder, source / "base")
    (source / "parts.h").write_text("broken")
    run(*build, status=1)
    gate = ["diff", source / "base", folder, "--fail-above", "100000"]
    assert "older than an edit to parts.h" in perfkit(*gate, status=1).stderr
    (source / "parts.h").write_text(FILES["parts.h"])
    run(*build)
    perfkit(*gate)


def test_a_generator_under_a_sanitizer_still_runs(perfkit, source):
    need("gcc")
    make = ["make", "-C", source, "CC=gcc -fsanitize=address", "ASAN_OPTIONS=detect_leaks=0"]
    perfkit("record", "-o", "rec", "--", *make, "table.h")
    assert "kOne" in (source / "table.h").read_text()


def test_a_make_that_runs_cargo_too_keeps_both(perfkit, source):
    need("cargo")
    manifest = '[package]\nname = "tiny"\nversion = "0.1.0"\n[workspace]\n'
    write(
        source,
        {"Cargo.toml": manifest, "src/lib.rs": "", "both.mk": "all: main.o\n\tcargo build -q\n"},
    )
    perfkit("record", "-o", "rec", "--", "make", "-C", source, "-f", "both.mk", "CC=clang-22")
    assert files_of(perfkit, "rec") == ["tiny 0.1.0"]
    assert files_of(perfkit, "rec/c-and-c++") == ["main.c"]


def test_a_build_folder_is_an_input_without_its_probes_and_stale_traces(perfkit, source):
    flags = ["-DCMAKE_C_FLAGS=-ftime-trace", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    folder, build, _ = configure("ninja", source, "clang-22", *flags)
    perfkit("record", "-o", "rec", "--", *build)
    assert list(folder.rglob("*CompilerId*.json"))
    (folder / "other.json").write_text('{"traceEvents": [{"ph": "X", "name": "paint", "ts": 1}]}')
    assert files_of(perfkit, folder) == files_of(perfkit, "rec") == sorted(SOURCES)
    assert not codes(perfkit.json("summarize", folder))

    shutil.move(source / "b/util.c", source / "b/moved.c")
    lists = FILES["CMakeLists.txt"].replace("b/util.c", "b/moved.c")
    untraced = "PROPERTY C_COMPILER_LAUNCHER env CCC_OVERRIDE_OPTIONS=x-ftime-trace"
    (source / "CMakeLists.txt").write_text(f"{lists}set_property(TARGET app {untraced})\n")
    run(*build)
    log = (folder / ".ninja_log").read_bytes()
    assert files_of(perfkit, folder) == ["a/util.c", "b/moved.c", "generate.c"]
    assert codes(perfkit.json("summarize", folder)) == ["stale_traces"]
    assert len(perfkit.json("explain", folder)["steps"]) == 4
    assert len(perfkit.json("explain", folder / ".ninja_log", "--clean")["steps"]) == 9
    assert (folder / ".ninja_log").read_bytes() == log


def test_the_trace_of_lld_is_its_links(perfkit, source):
    need("ld.lld-22")
    flags = "-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld -Wl,--time-trace"
    folder, build, _ = configure("ninja", source, "clang-22", flags)
    perfkit("record", "-o", "rec", "--", *build)
    assert files_of(perfkit, folder) == ["app", "generate"]
    summary = perfkit.json("summarize", "rec", "--crate", "app", "--by", "file")
    assert {row["label"] for row in summary["query_data"]} == {"app", "main.c"}
    assert summary["sections"][-1]["name"] == "Linker"
