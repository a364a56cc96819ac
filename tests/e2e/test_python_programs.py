"""The Python package: the calls that run programs, the GIL and Ctrl-C."""

import io
import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from bindings import DEMO, PYTHON_ENV, pk
from harness import SOURCE, need
from pgo_programs import build_c, contents, record, write, write_c_project


def test_a_build_is_recorded(tmp_path):
    manifest = '[package]\nname = "tiny"\nversion = "0.1.0"\nedition = "2021"\n[workspace]\n'
    write(tmp_path / "Cargo.toml", manifest)
    write(tmp_path / "src/lib.rs", "pub fn answer() -> u32 { 42 }\n")
    pieces = []
    result = pk.record(
        [need("cargo"), "check", "--offline"],
        tmp_path / "profiles",
        items=True,
        working_directory=tmp_path,
        environment={"CARGO_TARGET_DIR": tmp_path / "target"},
        output=lambda *piece: pieces.append(piece),
    )
    assert (result.facts["exit_code"], len(result.table("profiles"))) == (0, 1)
    assert b"tiny v0.1.0" in b"".join(data for stream, data in pieces if stream == 2)
    labels = pk.open(tmp_path / "profiles").summary(by="item").rows["label"]
    assert [label for label in labels if "answer" in label]
    with pytest.raises(TypeError, match="list of words"):
        pk.record("cargo check", tmp_path)

    build = pk.open(tmp_path / "profiles")
    assert build.explain().facts["run_id"] == result.facts["run_id"] != ""
    assert build.summary(by="macro", own=True, crates=["tiny"]).facts["cpu_time"] > 0
    with pytest.raises(pk.NotFoundError, match="by="):
        build.summary(crates=["absent"])


def test_an_explanation_is_the_commands(perfkit):
    folder = SOURCE / "examples/bookshop/recorded"
    asked = {"cores": 4, "what_if": {"model": 0.5}, "without": ["ranking"], "touch": ["primes"]}
    flags = "--cores=4", "--what-if=model=0.5", "--without=ranking", "--touch=primes"
    explanation = pk.open(folder).explain(**asked)
    printed = perfkit.json("explain", folder, *flags)
    assert explanation.to_dict() == printed
    assert list(explanation.table("findings")) == printed["findings"] != []
    assert explanation.table("critical_path")["name"] == printed["critical_path"]
    assert explanation.facts.items() <= printed.items()
    assert {"step": "taxes 0.1.0", "needs": "prices 0.1.0"} in list(explanation.table("needs"))
    assert (
        explanation.to_text("markdown")
        == perfkit("explain", folder, *flags, "--top=0", "--format=markdown").stdout
    )


def test_counts_under_valgrind(perfkit, tmp_path):
    need("valgrind")
    app = build_c(tmp_path)
    base = pk.run_valgrind([app, "10"], tmp_path / "base", simulate_caches=False)
    change = pk.run_valgrind([app, "5000"], tmp_path / "change", simulate_caches=False)
    assert base.totals["Ir"] == perfkit.json("valgrind", "report", "base")["totals"]["Ir"]
    assert pickle.loads(pickle.dumps(base)).totals == base.totals
    assert base.compare(change, percent_gates=[1.5]).tripped
    assert not change.compare(base, count_gates="Ir=5k").tripped
    assert change.select(top=1).rows["function"][0] == change.rows["function"][0]
    assert change.call_tree(event="Ir").rows["inclusive"][0] == change.totals["Ir"]

    with pytest.raises(pk.Error) as caught:
        pk.run_valgrind([need("false")], tmp_path / "failed", simulate_caches=False)
    assert (caught.value.reason, caught.value.reason_number) == ("benchmark_exited", 1)


def test_raw_profiles_merge(tmp_path):
    app = build_c(tmp_path, "-fprofile-generate")
    files = record(app, tmp_path / "raw", [10, 11], pattern="%p.profraw")
    expected, tool = contents(*files), need("llvm-profdata-22")
    result = pk.merge_pgo(tmp_path / "raw", tmp_path / "out", merge_tool=tool, delete_inputs=True)
    assert (result.facts["file_count"], result.facts["deleted_count"]) == (2, 2)
    assert contents(tmp_path / "out") == expected


def test_bolt_profiles_merge_from_bytes_and_files(tmp_path):
    line, merged = "1 main 10 1 f/1 0 1 5\n", io.BytesIO()
    inputs = [
        line.encode(),
        write(tmp_path / "a.fdata", line),
        write(tmp_path / "b.fdata", "1 x\n"),
    ]
    result = pk.merge_bolt(inputs, merged, skip_bad=True)
    assert merged.getvalue() == b"1 main 10 1 f/1 0 2 10\n"
    assert result.table("skipped")["path"] == [str(inputs[2])]


def test_a_pipeline_runs(tmp_path):
    write_c_project(tmp_path)
    recipe = f"""
        name = "app"
        preset = "clang"
        compiler = "{need("clang-22")}"
        build = "{{compiler}} -O2 {{flags}} main.c library.c -o {{program}}"
        program = "{{out}}/app"
        train = "{{program}} {{count}}"
        variables.count = "1"
    """
    log = []
    result = pk.run_pipeline(
        write(tmp_path / "recipe.toml", recipe),
        ["train"],
        variables={"count": "4321"},
        output=lambda _, data: log.append(data),
    )
    assert b"4321" in b"".join(log)
    assert Path(result.table("profiles")["path"][0]).stat().st_size > 0


def test_the_doctor_searches_the_given_path():
    need("clang-22")
    assert "clang-22" in " ".join(pk.doctor().rows["path"])
    assert "clang" not in " ".join(
        map(str, pk.doctor(environment={"PATH": "/absent"}).rows["path"])
    )


def test_python_goes_on_during_a_call(tmp_path):
    """The library waits on a pipe, which only Python code can fill."""
    path = tmp_path / "pipe"
    os.mkfifo(path)
    with ThreadPoolExecutor(1) as pool:
        opening = pool.submit(pk.open, path)
        path.write_bytes(DEMO.read_bytes())
        assert opening.result().facts["event_count"] > 0


def test_ctrl_c_ends_a_call_and_its_children(tmp_path):
    need("cargo")
    script = """if True:
        import os, perfkit, signal, sys
        signal.signal(signal.SIGINT, signal.default_int_handler)
        command = ["sh", "-c", "echo $$; exec sleep 600"]
        try:
            perfkit.record(command, sys.argv[1], output=lambda _, data: os.write(1, data))
        except KeyboardInterrupt:
            print("interrupted")"""
    words = [sys.executable, "-c", script, tmp_path]
    with subprocess.Popen(words, env=os.environ | PYTHON_ENV, stdout=subprocess.PIPE) as host:
        try:
            child = int(host.stdout.readline())
            host.send_signal(signal.SIGINT)
            assert host.communicate(timeout=120)[0] == b"interrupted\n"
        finally:
            host.kill()
    assert not Path(f"/proc/{child}").exists()
