"""What a history takes: each harness's results, and the guide's examples of them."""

import json
import os
import random
import sys

import pytest
from bindings import PYTHON_ENV
from cxx_project import FILES, configure, write
from harness import BUILD, SOURCE, need, run
from history_support import bencher
from valgrind_support import count

pytest_plugins = ["history_support", "rust_workspace"]

HARNESSES = SOURCE / "examples/harnesses"


def add(perfkit, commit, *words, **options):
    """Gives the figures by name and measure."""
    added = perfkit.json("history", "add", "store", *words, "--commit", commit, **options)
    return {(each["name"], each["measure"]): each["value"] for each in added["series"]}


def check(perfkit, *words, **options):
    return perfkit.json("history", "check", "store", *words, **options)


def assert_counts_repeat(perfkit, *words, **options):
    count(perfkit, "--regions", *words, into="first", **options)
    assert add(perfkit, "c1", "first")["sort", "Ir"] > 10_000
    count(perfkit, "--regions", *words, into="second", **options)
    assert check(perfkit, "second", "--fail-above", "0")["verdict"] == "passed"


def test_google_benchmark(perfkit, tmp_path):
    source = HARNESSES / "google_benchmark.cc"
    run(
        need("c++"),
        "-std=c++20",
        "-O2",
        "-I",
        SOURCE / "include",
        source,
        "-lbenchmark",
        "-o",
        tmp_path / "bench",
    )
    assert_counts_repeat(perfkit, "--", "./bench")
    for flags in ([], ["--benchmark_report_aggregates_only"]):
        printed = run(
            tmp_path / "bench", "--benchmark_format=json", "--benchmark_repetitions=3", *flags
        ).stdout
        median = next(
            each
            for each in json.loads(printed)["benchmarks"]
            if each.get("aggregate_name") == "median"
        )
        assert add(perfkit, "c2", "-", input=printed) == {
            ("Sort/iterations:20", measure): pytest.approx(median[measure])
            for measure in ("cpu_time", "real_time")
        }


def test_pytest(perfkit):
    variables = [f"--env={name}={value}" for name, value in PYTHON_ENV.items()]
    words = [
        sys.executable,
        "-B",
        "-m",
        "pytest",
        "-p",
        "no:cacheprovider",
        HARNESSES / "test_sort.py",
    ]
    count(perfkit, "--regions", *variables, "--env=PYTEST_DISABLE_PLUGIN_AUTOLOAD=1", "--", *words)
    assert 1e6 < add(perfkit, "c1", "run")["sort", "Ir"] < 1e7  # pytest itself takes billions.


@pytest.mark.skipif(not os.environ.get("PERFKIT_SLOW_TESTS"), reason="needs PERFKIT_SLOW_TESTS=1")
def test_criterion(perfkit):
    where = ["--manifest-path", HARNESSES / "criterion/Cargo.toml", "--target-dir", BUILD / "cargo"]
    printed = run(need("cargo"), "bench", "--no-run", "--message-format=json", *where).stdout
    program = next(
        filter(None, (json.loads(line).get("executable") for line in printed.splitlines()))
    )
    assert_counts_repeat(perfkit, "--", program, "--test")


def test_regions_in_rust(perfkit, tmp_path):
    library = SOURCE / "capi/rust/regions/src/lib.rs"
    (tmp_path / "main.rs").write_text(
        f'#[path = "{library}"] mod marks;\n'
        "fn main() { let mut all: Vec<u32> = (0..999u32).map(|n| n * 48271 % 1009).collect();"
        'marks::region("sort", || all.sort()); }'
    )
    run(need("rustc"), "-O", "--edition=2021", "main.rs", cwd=tmp_path)
    assert_counts_repeat(perfkit, "--", "./main")


def test_several_commands_are_named_after_themselves(perfkit):
    for word in ("one", "two"):
        count(perfkit, "--", "/bin/echo", word, into=word)
    assert {name for name, _ in add(perfkit, "c1", "one", "two", "--name", "cli")} == {
        "cli/echo one",
        "cli/echo two",
    }
    assert check(perfkit, "two", "one", "--name", "cli")["verdict"] == "passed"


def test_a_cargo_build(perfkit, recorded_workspace):
    figures = add(perfkit, "c1", recorded_workspace)
    assert figures["build", "cpu_time"] == perfkit.json("summarize", recorded_workspace)["cpu_time"]
    checked = check(perfkit, recorded_workspace, "--fail-above", "total_time=1")
    assert checked["verdict"] == "passed"
    assert checked["series"][0]["toolchain"] == run("rustc", "-V").stdout.strip()


@pytest.mark.parametrize("compiler", ["clang-22", "gcc"])
def test_a_c_build_names_the_file_and_refuses_a_warm_one(perfkit, tmp_path, compiler):
    source = write(tmp_path / "source", FILES)
    _, build, clean = configure("ninja", source, compiler)
    perfkit("record", "-o", "base", "--", *build)
    add(perfkit, "c1", "base")
    heavy = "".join(f"int Heavy{n}(int x) {{ return x * {n}; }}\n" for n in range(3000))
    (source / "b/util.c").write_text(FILES["b/util.c"] + heavy)
    perfkit("record", "-o", "warm", "--", *build)
    assert "warm cache" in perfkit("history", "check", "store", "warm", status=1).stderr
    run(*clean)
    perfkit("record", "-o", "whole", "--", *build)
    series = check(perfkit, "whole", "--fail-above", "10", status=3)["series"][0]
    assert "util.c" in series["causes"][0]["name"]
    assert series["toolchain"] == run(compiler, "--version").stdout.splitlines()[0]


def test_a_pipelines_result_and_its_work_folder(perfkit, tmp_path):
    (tmp_path / "app.c").write_text("int main(void) { return 0; }")
    (tmp_path / "pgo.toml").write_text(
        'preset = "clang"\ncompiler = "clang-22"\nwork = "work"\nrepeat = 3\n'
        'program = "{out}/app"\n'
        'build = "{compiler} {flags} app.c -o {program}"\ntrain = "{program}"\n'
        '[[benchmark]]\nname = "start"\nrun = "{program}"\n'
    )
    (tmp_path / "result.json").write_text(perfkit("pgo", "run", "pgo.toml", "--json").stdout)
    runs = json.loads((tmp_path / "result.json").read_text())["benchmarks"][0]["optimized"]
    figures = add(perfkit, "c1", "result.json")
    assert (
        figures["start (optimized)", "wall_time"]
        == sorted(each["wall_nanoseconds"] for each in runs)[1]
    )
    assert add(perfkit, "c2", "work") == figures


@pytest.fixture
def noisy(perfkit, tmp_path):
    """Thirty commits in which `calm` scatters by 0.2% and `wild` by 5%."""
    chance = random.Random(3)
    for commit in range(30):
        values = {"calm": chance.gauss(100, 0.2), "wild": chance.gauss(100, 5)}
        add(perfkit, f"c{commit}", bencher(tmp_path, values))


@pytest.mark.usefixtures("noisy")
def test_each_series_has_its_own_noise(perfkit, tmp_path):
    results = bencher(tmp_path, {"calm": 105, "wild": 105})
    verdicts = {
        each["name"]: each["verdict"] for each in check(perfkit, results, status=3)["series"]
    }
    assert verdicts == {"calm": "tripped", "wild": "passed"}
    assert check(perfkit, results, "--fail-above", "8")["verdict"] == "inconclusive"
    perfkit(
        "history", "check", "store", results, "--fail-above", "8", "--require-verdict", status=1
    )
    assert (
        "latency"
        in perfkit("history", "check", "store", results, "--fail-above", "Ir=1", status=1).stderr
    )


@pytest.mark.usefixtures("noisy")
def test_a_benchmark_that_vanished_never_passes(perfkit, tmp_path):
    results = bencher(tmp_path, {"calm": 100, "new": 1})
    assert "lacks: wild" in perfkit("history", "check", "store", results, status=1).stderr
    checked = check(perfkit, results, "--removed", "wild")
    assert (checked["verdict"], [each["code"] for each in checked["diagnostics"]]) == (
        "passed",
        ["new_series"],
    )
    check(perfkit, bencher(tmp_path, {"calm": 120}), status=3)


def test_a_whole_kind_of_results_that_vanished_never_passes(perfkit, tmp_path):
    count(perfkit, "--", "true", into="counts")
    results = bencher(tmp_path, {"calm": 100})
    add(perfkit, "c1", "counts", results)
    assert check(perfkit, "counts", results, "--fail-above", "5")["verdict"] == "passed"
    for given, lacking in (("counts", "bencher"), (results, "valgrind")):
        said = perfkit("history", "check", "store", given, status=1).stderr
        assert f"lacks: the {lacking} results" in said
        assert (
            check(perfkit, given, "--fail-above", "5", "--removed", lacking)["verdict"] == "passed"
        )
    add(perfkit, "c2", "counts")
    assert check(perfkit, "counts")["verdict"] == "passed"


@pytest.mark.parametrize(
    ("measure", "flags"), [("throughput", []), ("score", ["--more-is-better", "SCORE"])]
)
def test_more_can_be_better(perfkit, tmp_path, measure, flags):
    for commit in range(6):
        add(perfkit, f"c{commit}", bencher(tmp_path, {"a": 0.5}, measure), *flags)
    assert check(perfkit, bencher(tmp_path, {"a": 0.6}, measure))["series"][0]["trend"] == "better"
    tripped = check(perfkit, bencher(tmp_path, {"a": 0.4}, measure), status=3)["gates"][0]
    assert (tripped["base"], tripped["change"]) == (0.5, 0.4)


def test_a_short_past_passes_no_time_by_default(perfkit, tmp_path):
    add(perfkit, "c1", bencher(tmp_path, {"a": 100}))
    assert check(perfkit, bencher(tmp_path, {"a": 110}))["verdict"] == "inconclusive"
    check(perfkit, bencher(tmp_path, {"a": 130}), status=3)


def test_machines_are_separate_series(perfkit, tmp_path):
    for commit in range(6):
        for machine, value in [("fast", 1), ("slow", 9)]:
            add(perfkit, f"c{commit}", bencher(tmp_path, {"a": value}), "--machine", machine)
    shown = perfkit.json("history", "show", "store")["series"]
    assert sorted((each["machine"], len(each["points"]), each["changes"]) for each in shown) == [
        ("fast", 6, []),
        ("slow", 6, []),
    ]
    assert "--machine" in perfkit("history", "show", "store", "--format=bencher", status=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_results_as_windows_writes_them(perfkit, tmp_path, encoding):
    text = '\r\n{\r\n "a": {"latency": {"lower_value": 1, "value": 2.5}}}\r\n'
    (tmp_path / "r").write_bytes(text.encode(encoding))
    assert add(perfkit, "c1", "r") == {("a", "latency"): 2.5}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": {"latency": {"value": "fast"}}}', "a.latency.value must be a number"),
        ('{"a": {"latency": {"value": NaN}}}', "a.latency.value is missing"),
        ('{"a": {"latency": {"value": 1', "not JSON"),
        ('{"context": {}, "benchmarks": []}', "no result"),
        ('{"context": {}, "benchmarks": [{"name": "b", "error_occurred": true}]}', "b failed"),
    ],
)
def test_bad_results_store_nothing(perfkit, tmp_path, text, cause):
    (tmp_path / "bad.json").write_text(text)
    good = bencher(tmp_path, {"good": 1})
    assert (
        cause
        in perfkit("history", "add", "store", good, "bad.json", "--commit", "c", status=1).stderr
    )
    assert not (tmp_path / "store").exists()


def counted(perfkit, name, function="work", rounds=1000):
    """A run of a program of that name, whose one function loops."""
    source = perfkit.folder / "loop.c"
    source.write_text(
        f"__attribute__((noinline)) void {function}(void) "
        f"{{ for (volatile int i = 0; i < 100000; ++i) {{}} }}\n"
        f"int main(void) {{ {function}(); for (volatile int i = 0; i < {rounds}; ++i) {{}} }}"
    )
    run(need("cc"), "-O1", source, "-o", perfkit.folder / name)
    perfkit("valgrind", "run", "-o", f"{name}.run", "--", f"./{name}")
    return f"{name}.run"


def test_a_benchmark_keeps_its_past_when_another_joins_it(perfkit):
    need("valgrind")
    first, second = counted(perfkit, "first"), counted(perfkit, "second", rounds=9)
    perfkit("history", "add", "store", first, "--commit=c1", "--time=1")
    refused = perfkit("history", "add", "store", second, "--commit=c1", status=1)
    assert "add both in one call" in refused.stderr

    counted(perfkit, "first", function="renamed", rounds=9000)
    checked = perfkit.json("history", "check", "store", second, first, "--commit=c2", status=3)
    main = {each["name"]: each for each in checked["series"] if each["main"]}
    assert (main["first"]["verdict"], main["second"]["trend"]) == ("tripped", "new")
    assert main["first"]["causes"][0]["name"] == "main"

    perfkit("history", "add", "store", first, second, "--commit=c2", "--time=2")
    shown = perfkit.json("history", "show", "store", "--measure=Ir")["series"]
    assert {each["name"]: len(each["points"]) for each in shown} == {"first": 2, "second": 1}
    alone = perfkit("history", "check", "store", first, "--commit=c3", status=1)
    assert "the change lacks: second;" in alone.stderr


def test_a_file_of_no_known_kind_is_told_what_a_history_takes(perfkit, tmp_path):
    (tmp_path / "notes.md").write_text("# Notes\n")
    assert (
        "Bencher" in perfkit("history", "add", "store", "notes.md", "--commit=c", status=1).stderr
    )
