"""`perfkit valgrind` on real programs, under Debian's Valgrind and conda-forge's."""

# ruff: noqa: F811 (fixtures are imported, and then named as parameters)

import json
import os
import shutil
import signal
import subprocess
import time
from collections import defaultdict
from pathlib import Path

import pytest
from harness import COMMAND, SOURCE, need, run
from valgrind_support import codes, count, functions, valgrind  # noqa: F401

PROGRAM = r"""
#include <perfkit/valgrind/regions.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#include <map>
#include <string>

#define APART extern "C" __attribute__((noipa))
volatile unsigned sink;
APART void spin(int turns) { for (int i = 0; i < turns; ++i) sink = sink + 1; }
APART void checksum() { for (int i = 0; i < TURNS; ++i) sink = sink ^ 1; }
APART int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
APART int odd(int n);
APART int even(int n) { spin(5); return n ? odd(n - 1) + 1 : 0; }
APART int odd(int n) { return n ? even(n - 1) + 1 : 1; }
APART void recurse() { sink = fib(14); sink = even(41); }
APART void tally() {
  std::map<std::string, int> counts;
  for (int i = 0; i < 2000; ++i) ++counts["a rather long key " + std::to_string(i * 7919 % 997)];
}

int main(int argc, char** argv) {
  const std::string mode = argc > 1 ? argv[1] : "";
  if (mode == "regions") {
    for (int i = 0; i < 2; ++i) { perfkit::ScopedRegion region("spin: twice"); spin(1000); }
    tally();
    perfkit::ScopedRegion region("forks");
    spin(1000);
    if (fork() == 0) _exit(0);
    wait(nullptr);
    spin(1000);
  } else if (mode == "family") {
    spin(100000);
    if (fork() == 0) { spin(100000); _exit(0); }
    wait(nullptr);
    spin(100000);
    if (system("exit 0") == 0) execl(argv[0], argv[0], "exec", "exec", nullptr);
  } else if (mode == "exec") {
    spin(100000);
    argv[1] = argv[0];
    if (argc > 2) execv(argv[0], argv + 1);
  } else if (mode == "drift") {
    FILE* file = fopen("drift", "a");
    fputc('.', file);
    spin(100 * ftell(file));
  } else {
    tally();
    recurse();
    checksum();
  }
}
"""

C_PROGRAM = """
#include <perfkit/valgrind/regions.h>
volatile int sink;
int main(void) {
  perfkit_region_begin();
  for (int i = 0; i < 1000; ++i) sink = i;
  perfkit_region_end("loop");
  return 0;
}
"""


def build(folder, turns=100_000):
    folder.mkdir(parents=True)
    (folder / "app.cc").write_text(PROGRAM)
    flags = ["-O1", "-g", f"-DTURNS={turns}", "-I", SOURCE / "include"]
    run(need("g++"), *flags, folder / "app.cc", "-o", folder / "app")
    return folder / "app"


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    need("valgrind")
    return build(tmp_path_factory.mktemp("valgrind") / "base")


def test_counts_are_identical_from_any_folder_and_environment(perfkit, tmp_path, app, valgrind):
    totals = []
    for number in range(5):
        folder = tmp_path / ("f" * (1 + 17 * number))
        folder.mkdir()
        shutil.copy(app, folder)
        (folder / ".valgrindrc").write_text("--instr-atstart=no\n")
        noise = {f"NOISE_{n}": "x" * 37 * number for n in range(3 * number)}
        noise |= {"PATH": os.environ["PATH"] + ":/none" * number, "HOME": folder}
        totals.append(count(perfkit, valgrind, "--", "./app", cwd=folder, env=noise)["totals"])
    assert totals[0]["Ir"] > 1_000_000
    assert len(totals[0]) == 9
    assert totals == totals[:1] * 5


def test_a_regression_of_two_percent_trips_the_gate_and_tops_the_list(perfkit, tmp_path, app):
    total = count(perfkit, "--", app, into="base")["totals"]["Ir"]
    per_turn = int(functions(perfkit, "base")["", "checksum"]["self"]) / 100_000
    slower = build(tmp_path / "somewhere/else", 100_000 + round(0.02 * total / per_turn))
    count(perfkit, "--", slower, into="100% -new, [run]")
    sides = ["valgrind", "compare", "base", "100% -new, [run]"]

    result = perfkit.json(*sides, "--fail-above", "1", status=3)
    assert result["gates"][0]["percent"] == pytest.approx(2, abs=0.01)
    assert result["diagnostics"] == []
    first, *others = result["regions"][0]["functions"]
    assert first["function"] == "checksum"
    assert all(abs(f["self"]["change"]["Ir"] - f["self"]["base"]["Ir"]) < 100 for f in others)

    perfkit(*sides, "--fail-above", "3", "--fail-above", "cycles=3%")
    lines = perfkit(*sides, "--fail-above-count=Dw=10", "--format=markdown", status=3).stdout
    assert lines.startswith("### Gate tripped: Ir rose by")
    assert "\n| checksum | " in lines
    assert "no event 'Bc'" in perfkit(*sides, "--fail-above", "Bc=1", status=2).stderr

    stacks = perfkit("render", "folded", "base", "-o", "-").stdout.splitlines()
    assert sum(int(line.rsplit(" ", 1)[1]) for line in stacks) == total
    assert any(";main;recurse;fib " in line for line in stacks)
    graph = perfkit("render", "flamegraph", sides[3], "--base", "base", "-o", "-").stdout
    assert "checksum" in graph


def test_no_function_costs_more_than_its_only_caller(perfkit, app, valgrind):
    (part,) = count(perfkit, valgrind, "--no-cache-sim", "--", app)["parts"]
    callers = defaultdict(set)
    for call in part["calls"]:
        callers[call["callee"]] |= {call["caller"]} - {call["callee"]}
    costs = [function["inclusive"]["Ir"] for function in part["functions"]]
    only = {callee: min(found) for callee, found in callers.items() if len(found) == 1}
    assert {"fib'2", "odd'2"} <= {part["functions"][callee]["function"] for callee in only}
    assert all(costs[callee] <= costs[caller] for callee, caller in only.items())

    rows = functions(perfkit)
    own, inclusive = (
        {name: int(row[key]) for (_, name), row in rows.items()} for key in ("self", "inclusive")
    )
    assert inclusive["fib"] == own["fib"]
    assert inclusive["even"] == own["even"] + own["odd"] + own["spin"]
    assert inclusive["recurse"] == own["recurse"] + inclusive["fib"] + inclusive["even"]


def test_fork_is_counted_once_and_exec_loses_nothing(perfkit, app, valgrind):
    result = count(perfkit, valgrind, "--no-cache-sim", "--", app, "family")
    spin = functions(perfkit)["", "spin"]
    assert int(spin["calls"]) == 5 or "exec_cost_at_risk" in codes(result)
    assert len({part["pid"] for part in result["parts"]}) == 3


def test_marked_regions_count_only_themselves(perfkit, app, valgrind):
    result = count(perfkit, valgrind, "--regions", "--", app, "regions")
    assert {(r["name"], r["runs"]) for r in result["regions"] if r["name"]} == {
        ("forks", 1),
        ("spin: twice", 2),
    }
    rows = functions(perfkit)
    assert rows["forks", "spin"]["self"] == rows["spin: twice", "spin"]["self"]
    assert {name for region, name in rows if region == "spin: twice"} <= {"spin", "main"} | {
        name for _, name in rows if name.startswith("perfkit_region")
    }


def test_regions_in_c_under_each_tool_and_preset(perfkit, tmp_path, valgrind):
    (tmp_path / "loop.c").write_text(C_PROGRAM)
    compile_it = [need("gcc"), "-std=c99", "-O1", "-Wall", "-Wextra", "-Werror", "loop.c"]
    run(*compile_it, "-I", SOURCE / "include", "-DPERFKIT_NO_REGIONS", cwd=tmp_path)
    run(*compile_it, "-I", SOURCE / "include", "-o", "loop", cwd=tmp_path)

    result = count(perfkit, valgrind, "--preset=codspeed", "-c", 'test "$CODSPEED_ENV"\n./loop')
    (region,) = result["regions"]
    assert region["name"] == "loop"
    assert 3000 < region["totals"]["Ir"] < 6000
    assert "sysTime" in result["totals"]

    cachegrind = [valgrind, "--tool=cachegrind", "--regions", "--", "./loop"]
    if result["run"]["valgrind"].startswith("valgrind-3.19"):
        refusal = perfkit("valgrind", "run", "-o", "run", *cachegrind, status=1)
        assert "cannot count marked regions" in refusal.stderr
    else:
        assert 3000 < count(perfkit, *cachegrind)["totals"]["Ir"] < 6000


def test_what_distorts_the_counts_is_reported(perfkit, app):
    quick = ["--no-cache-sim", "--"]
    assert "marks_in_whole_process" in codes(count(perfkit, *quick, app, "regions"))
    assert "fork_or_exec" in codes(count(perfkit, "--tool=cachegrind", *quick, app, "exec", "exec"))
    assert codes(count(perfkit, "--tool=cachegrind", *quick, app, "exec")) == set()


def test_a_pipeline_with_a_skipped_stage(perfkit, tmp_path, valgrind):
    (tmp_path / "words").write_text("b\na\n")
    text = 'sort |\n  tr a-z A-Z >sorted\ntest "$WHO" = me'
    flags = ["--no-cache-sim", "--stdin", "words", "--env", "WHO", "--skip-child", "*/tr"]
    result = count(perfkit, valgrind, *flags, "--shell", text, env={"WHO": "me"})
    assert (tmp_path / "sorted").read_text() == "A\nB\n"
    assert {Path(part["command"].split()[0]).name for part in result["parts"]} == {"bash", "sort"}
    assert "unfinished_process" not in codes(result)


def test_an_early_stage_of_a_pipeline_fails_it(perfkit):
    need("valgrind")
    failed = perfkit("valgrind", "run", "-o", "run", "-c", "(exit 42) | :", status=1)
    assert "the benchmark exited with 42" in failed.stderr


def test_a_python_script_repeats_past_its_shim(perfkit, tmp_path):
    need("valgrind")
    (tmp_path / "shims").mkdir()
    shim = tmp_path / "shims/python3"
    shim.write_text(f'#!/bin/sh\nexec {need("/usr/bin/python3")} "$@"\n')
    shim.chmod(0o755)
    (tmp_path / "job.py").write_text("print(len({str(n) for n in range(1000)}))\n")
    flags = ["--no-cache-sim", "--path", "shims", "--repeat", "2"]
    result = count(perfkit, *flags, "--", "python3", "-S", "job.py")
    assert len(result["parts"]) == 1
    assert result["totals"]["Ir"] > 5_000_000
    assert result["run"]["unstable"] == []


def test_repeats_name_what_moves(perfkit, app):
    first = count(perfkit, "--no-cache-sim", "--repeat", "3", "--", app, "drift")["run"][
        "unstable"
    ][0]
    assert (first["function"], first["event"]) == ("spin", "Ir")
    assert first["most"] / first["least"] == pytest.approx(3, abs=0.05)
    assert "moved between 3 runs" in perfkit("valgrind", "report", "run").stdout
    assert "may be noise" in perfkit("valgrind", "compare", "run", "run").stderr


def test_repeats_keep_every_total(perfkit, app):
    result = count(perfkit, "--repeat", "3", "--", app, "drift")
    totals = {each["event"]: each["values"] for each in result["run"]["repeated_totals"]}
    firsts = {event: values[0] for event, values in totals.items()}
    assert firsts == result["totals"] | {"Cycles": result["estimated_cycles"]}
    assert totals["Ir"][0] < totals["Ir"][1] < totals["Ir"][2]
    assert perfkit.json("valgrind", "report", "run")["run"] == result["run"]


def test_an_event_that_is_not_counted_is_refused_before_the_run(perfkit, tmp_path, valgrind):
    words = ["valgrind", "run", "-o", "run", valgrind, "--no-cache-sim", "--event", "bc"]
    assert "choose from Ir" in perfkit(*words, "--", "touch", "ran", status=2).stderr
    assert not (tmp_path / "ran").exists()
    assert list((tmp_path / "run").iterdir()) == []
    assert "Self Bc" in perfkit(*words, "--valgrind-flag=--branch-sim=yes", "--", "true").stdout


def test_what_is_named_twice_counts_once(perfkit, tmp_path):
    need("valgrind")
    once = count(perfkit, "--no-cache-sim", "--", "true")
    (tmp_path / "link").symlink_to("run")
    (file,) = (tmp_path / "run").glob("*.out")
    for names in (["run", "link"], [file, "run"], ["run", file], [file, f"link/{file.name}"]):
        assert perfkit.json("valgrind", "report", *names)["totals"] == once["totals"]
    assert perfkit.json("valgrind", "report", "run", "./run")["run"] == once["run"]


def test_stock_valgrind_refuses_tracegrind(perfkit, valgrind):
    words = ["-o", "run", valgrind, "--tool", "tracegrind", "--", "true"]
    assert "only CodSpeed's build" in perfkit("valgrind", "run", *words, status=1).stderr


def test_the_printed_command_runs(perfkit, tmp_path):
    need("valgrind")
    command = perfkit("valgrind", "run", "-o", "by hand", "--dry-run", "--", "true").stdout
    (tmp_path / "by hand").mkdir()
    run("sh", "-c", command)
    assert perfkit.json("valgrind", "report", "by hand")["totals"]["Ir"] > 10_000


def is_running(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


def test_ctrl_c_leaves_nothing_running(tmp_path):
    need("valgrind")
    words = [COMMAND, "valgrind", "run", "-o", "run", "-c", "sleep 600 & echo $$ $!; wait"]
    with subprocess.Popen(words, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as command:
        pids = [int(word) for word in command.stderr.readline().split()]
        assert [is_running(pid) for pid in pids] == [True, True]
        command.send_signal(signal.SIGINT)
        assert command.wait(60) == -signal.SIGINT
    deadline = time.monotonic() + 30
    while any(map(is_running, pids)) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not any(map(is_running, pids))
    assert list((tmp_path / "run").iterdir()) == []


def test_the_corpus_gives_its_expected_costs(perfkit, corpus):
    answers = sorted((corpus / "callgrind").glob("*.expected.json"))
    assert len(answers) >= 6
    for answer in answers:
        expected = json.loads(answer.read_text())
        words = ["valgrind", "report", answer.with_name(expected["file"])]
        if not expected["complete"]:
            assert "cut off" in perfkit(*words, status=1).stderr
            words.append("--recover")
        whole = [part for part in expected["parts"] if part["complete"]]
        for ours, theirs in zip(perfkit.json(*words)["parts"], whole, strict=True):
            for key in ("part", "thread", "trigger"):
                assert ours[key] == theirs[key]
            totals = theirs["totals"] or theirs["summary"]
            assert ours["totals"] == dict(zip(theirs["events"], totals, strict=True))
            assert {
                (row["object"], row["file"], row["function"]): list(row["self"].values())
                for row in ours["functions"]
                if any(row["self"].values())
            } == {
                (row["object"], row["file"], row["function"]): row["self"]
                for row in theirs["functions"]
            }
