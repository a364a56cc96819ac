"""Callgrind's format as real tools write it, checked against each tool's own figures."""

import json
import pstats
import sys

import pytest
from harness import SOURCE, TOOLS, missing, need, need_module, run
from valgrind_support import count, functions

JOB = """
import collections

def leaf(n):
    return sum(range(n))

def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)

def main():
    lists, deques = [], collections.deque()
    for _ in range(30):
        lists.append(leaf(20000))
        deques.append(0)
    fib(10)
"""


def profile_with(tmp_path, module, script):
    """Runs `script`, which writes the file "out" and prints its own figures as JSON."""
    need_module(module)
    (tmp_path / "job.py").write_text(JOB)
    text = f"import job, json, {module}\n{script}"
    return json.loads(run(sys.executable, "-c", text, cwd=tmp_path).stdout)


def rows_of(perfkit):
    assert perfkit.json("valgrind", "report", "out")["diagnostics"] == []
    return {name: row for (_, name), row in functions(perfkit, "out").items()}


def test_yappi(perfkit, tmp_path):
    script = """
yappi.set_clock_type("wall")
with yappi.run():
    job.main()
stats = yappi.get_func_stats()
stats.save("out", "callgrind")
print(json.dumps({each.name: [each.tsub, each.ncall] for each in stats}))
"""
    theirs = profile_with(tmp_path, "yappi", script)
    rows = {name.split()[0]: row for name, row in rows_of(perfkit).items()}
    for name in ("leaf", "fib"):
        seconds, calls = theirs[name]
        assert int(rows[name]["self"]) == pytest.approx(seconds * 1e6, abs=1)
        assert int(rows[name]["calls"]) == calls
        assert rows[name]["file"].endswith("job.py")


def test_pyprof2calltree(perfkit, tmp_path):
    script = """
import cProfile
cProfile.run("job.main()", "stats")
pyprof2calltree.convert("stats", "out")
print("null")
"""
    profile_with(tmp_path, "pyprof2calltree", script)
    theirs = {key[2]: value for key, value in pstats.Stats(str(tmp_path / "stats")).stats.items()}
    rows = rows_of(perfkit)
    assert rows.keys() == theirs.keys()
    assert "<method 'append' of 'collections.deque' objects>" in rows
    for name, (_, _, own, inclusive, _) in theirs.items():
        assert int(rows[name]["self"]) == pytest.approx(own * 1e9, abs=2)
        assert int(rows[name]["inclusive"]) == pytest.approx(inclusive * 1e9, abs=20)
    assert int(rows["fib"]["calls"]) == 177


def test_pprofile(perfkit, tmp_path):
    script = """
profile = pprofile.Profile()
with profile:
    job.main()
with open("out", "w") as out:
    profile.callgrind(out, commandline="job.py")
print(profile._mergeFileTiming()[job.__file__].getTotalHitCount())
"""
    hits = profile_with(tmp_path, "pprofile", script)
    result = perfkit.json("valgrind", "report", "out")
    assert result["totals"]["hits"] == hits
    assert result["parts"][0]["command"] == "job.py"
    assert int(rows_of(perfkit)["fib:7"]["calls"]) == 177
    assert ";fib:7 " in perfkit("render", "folded", "out", "-o", "-").stdout


def test_cg_diff(perfkit, tmp_path):
    cg_diff = TOOLS / "valgrind/bin/cg_diff"
    if not cg_diff.exists():
        missing("conda-forge's Valgrind")
    for name, turns in (("fast", 1), ("slow", 100)):
        flags = ["--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={name}"]
        run(need("valgrind"), *flags, "seq", turns, cwd=tmp_path)
    (tmp_path / "out").write_text(run(sys.executable, cg_diff, "slow", "fast", cwd=tmp_path).stdout)
    assert "a difference of two" in perfkit("valgrind", "report", "out", status=1).stderr


LIBRARY = """
volatile long sink;
__attribute__((noinline)) static void hot(long n) { while (n--) sink += n; }
void enter(long n) { hot(n); ++sink; }
__attribute__((noinline)) void grows(void) { for (int i = 0; i < TURNS; ++i) sink ^= i; }
"""


def test_thin_lto_renames_a_function_that_did_not_change(perfkit, tmp_path):
    need("valgrind")
    (tmp_path / "library.c").write_text(LIBRARY)
    main = "void enter(long), grows(void); int main(int n, char** v) { enter(9000 * n); grows(); }"
    (tmp_path / "main.c").write_text(main)
    names = set()
    for side, turns in (("base", 1000), ("next", 1100)):
        flags = ["-O2", "-flto=thin", f"-DTURNS={turns}", "-static"]
        run(need("clang-14"), *flags, "library.c", "main.c", "-o", "app", cwd=tmp_path)
        count(perfkit, "--no-cache-sim", "--", "./app", into=side)
        names |= {name for _, name in functions(perfkit, side) if name.startswith("hot.llvm.")}
    assert len(names) == 2
    (region,) = perfkit.json("valgrind", "compare", "base", "next")["regions"]
    moved = [row for row in region["functions"] if row["self"]["base"] != row["self"]["change"]]
    assert [row["function"] for row in moved] == ["grows"]
    assert ";hot " in perfkit("render", "folded", "base", "-o", "-").stdout


def test_a_saved_report_is_as_good_a_baseline_as_its_folder(perfkit, tmp_path):
    base, new = (SOURCE / "tests/releases/0.1.0" / side for side in ("base", "new"))
    (tmp_path / "base.json").write_text(perfkit("valgrind", "report", base, "--json").stdout)
    for words in (["valgrind", "compare"], ["render", "flamegraph", "-o", "-", "--base"]):
        assert perfkit(*words, "base.json", new).stdout == perfkit(*words, base, new).stdout


def test_a_run_records_the_flags_that_the_first_release_did(perfkit):
    need("valgrind")
    old = json.loads((SOURCE / "tests/releases/0.1.0/base/valgrind-run.json").read_text())
    quick = ["--no-cache-sim"] if "--cache-sim=no" in old["flags"] else []
    assert count(perfkit, *quick, "--", "true")["run"]["flags"] == old["flags"]
