"""The examples in C and C++ give the command's answers."""

import json
from xml.etree import ElementTree

import pytest
from harness import BUILD, SOURCE, Perfkit, need, run

RECORDING = SOURCE / "examples/demo/recording.mm_profdata.xz"

in_both_languages = pytest.mark.parametrize("language", ["c", "cpp"])


def example(name, *words, **options):
    return run(BUILD / "examples" / name, *words, **options)


def nanoseconds(duration):
    return duration["secs"] * 10**9 + duration["nanos"]


@pytest.fixture(scope="module")
def summary():
    return Perfkit(SOURCE).json("summarize", RECORDING)


def test_summarize_in_c(summary):
    lines = example("c/summarize", RECORDING).stdout.splitlines()
    rows = summary["query_data"][:10]
    assert [line.split() for line in lines] == [
        [str(nanoseconds(row["self_time"])), row["label"]] for row in rows
    ]


def test_summarize_in_cpp(summary):
    assert json.loads(example("cpp/summarize", RECORDING).stdout) == summary


@in_both_languages
def test_a_missing_file_is_named(language):
    assert "absent" in example(f"{language}/summarize", "absent", status=1).stderr


def test_slow_build():
    assert "ms\tinventory::prices::quote\n" in example("cpp/slow_build", RECORDING).stdout


def test_explain(perfkit):
    folder = SOURCE / "examples/bookshop/recorded"
    findings = perfkit.json("explain", folder, "--cores", 8)["findings"]
    places = [line.split(": ")[0] for line in example("cpp/explain", folder).stdout.splitlines()]
    assert places == [finding["location"] for finding in findings]
    assert "primes/build.rs:5" in places


def test_events_in_c(summary):
    total = sum(nanoseconds(row["self_time"]) for row in summary["query_data"])
    expected = f"{summary['event_count']} events, with a self time of {total}\n"
    assert example("c/events", RECORDING).stdout == expected


def test_events_in_cpp(summary):
    lines = example("cpp/events", RECORDING).stdout.splitlines()
    assert sum(int(line.split()[0]) for line in lines) == summary["event_count"]


@in_both_languages
def test_diff_gate(language, summary, perfkit, tmp_path):
    faster = tmp_path / "faster.json"
    faster.write_text(json.dumps(summary | {"total_time": {"secs": 1, "nanos": 0}}))
    example(f"{language}/diff_gate", RECORDING, faster)
    printed = example(f"{language}/diff_gate", faster, RECORDING, status=3).stdout
    flags = "--top=10", "--format=markdown", "--fail-above=5"
    assert printed == perfkit("diff", faster, RECORDING, *flags, status=3).stdout


@in_both_languages
def test_flame_graph(language, tmp_path):
    example(f"{language}/flame_graph", RECORDING, tmp_path / "flame.svg")
    assert ElementTree.parse(tmp_path / "flame.svg").getroot().tag.endswith("svg")
    assert "typeck" in (tmp_path / "flame.svg").read_text()


def test_store_in_c(perfkit, tmp_path):
    key = example("c/store", tmp_path / "kept", RECORDING, "abc123", "syn").stdout.strip()
    assert [each["key"] for each in perfkit.json("store", "list", "kept")["profiles"]] == [key]


@in_both_languages
def test_count_instructions(language, perfkit, tmp_path):
    need("valgrind")
    printed = example(f"{language}/count_instructions", tmp_path / "run", "true").stdout
    assert printed == f"{perfkit.json('valgrind', 'report', 'run')['totals']['Ir']} instructions\n"


@pytest.fixture
def project(tmp_path):
    (tmp_path / "app.c").write_text("int main(int count, char** words) { return count > 1; }")
    return tmp_path


def test_merge_profiles(project):
    run(need("clang-19"), "-fprofile-generate", "app.c", "-o", "app", cwd=project)
    for number in range(2):
        run(project / "app", env={"LLVM_PROFILE_FILE": project / f"raw/{number}.profraw"})
    merged = example("cpp/merge_profiles", "raw", "app.profdata", cwd=project)
    assert merged.stdout == "2 profiles merged\n"
    run("clang-19", "-fprofile-use=app.profdata", "-Werror", "-c", "app.c", cwd=project)


def test_pipeline(project):
    (project / "pgo.toml").write_text(
        f"""
        name = "app"
        preset = "clang"
        compiler = "{need("clang-19")}"
        build = "{{compiler}} -O2 {{flags}} app.c -o {{program}}"
        program = "{{out}}/app"
        train = "{{program}}"
        """
    )
    program = example("cpp/pipeline", project / "pgo.toml").stdout.strip()
    run(program, "fail", status=1)
