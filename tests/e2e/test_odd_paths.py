"""Every command with odd names as its inputs, outputs, working directory and TMPDIR."""

# ruff: noqa: F811 (fixtures are imported, and then named as parameters)

import csv
import gzip
import io
import json
import os
import shutil
import tarfile
from xml.etree import ElementTree

import pytest
from harness import Perfkit, need
from pgo_programs import RUST_MAIN, build_c, contents, record, write, write_c_project
from rust_workspace import CARGO, RETRY_UNFLUSHED, write_package
from store_support import ID, inflated
from view_inputs import optimized_build  # noqa: F401

# What shells, printf, globs, option lists, LLVM, Valgrind and recipes each take for syntax.
ODD = os.fsdecode(b"-a b,%p%s[1]*?{x}$y'\"\\=#@;&<\xc3\xa9\xff")
FORMATS = ["text", "markdown", "csv", "json"]


def without(characters):
    return "".join(each for each in ODD if each not in characters)


class OddPlace(Perfkit):
    """Runs the command in an odd folder, with an odd TMPDIR."""

    def __init__(self, parent, name=ODD):
        super().__init__(parent / name)
        self.temporary = parent / f"{name}tmp"
        for folder in (self.folder, self.temporary):
            folder.mkdir()

    def __call__(self, *words, **options):
        result = super().__call__(*words, env={"TMPDIR": self.temporary}, **options)
        assert list(self.temporary.glob("*perfkit*")) == []
        return result

    def in_each_format(self, command, *words):
        """Checks that each output is well-formed, and gives the JSON."""
        for form in FORMATS:
            text = self(*command.split(), "--format", form, *words, text=False).stdout.decode()
            if form == "csv":
                assert len({len(row) for row in csv.reader(io.StringIO(text), strict=True)}) <= 1
        return json.loads(text)


@pytest.fixture
def odd(tmp_path):
    return OddPlace(tmp_path)


@pytest.mark.parametrize(
    "name", ["%%", "{}", "++", "[a,b]", "[[a]]", "@a", "a=b", "'a'", " ", "-h"]
)
def test_a_name_is_never_the_parsers_syntax(perfkit, tmp_path, name):
    line = "1 main 10 1 f/1 0 1 5\n"
    write(tmp_path / "in", line)
    for words in (["-o", name], [f"-o{name}"], [f"--output={name}"]):
        perfkit("bolt", "merge", "in", *words)
        assert (tmp_path / name).read_text() == line
        (tmp_path / name).unlink()
    write(tmp_path / name, line)
    named = [] if name.startswith("-") else [[name]]
    for words in (*named, ["--prefix", name], [f"--prefix={name}"]):
        assert perfkit("bolt", "merge", *words, "-o", "-").stdout == line


def test_analyses(odd, optimized_build):
    (odd.folder / f"{ODD}s").mkdir()
    # A bad file puts its name into the diagnostics, and a saved summary puts its into the rows.
    write(odd.folder / f"{ODD}s/{ODD}bad.mm_profdata", "MMPD")
    shutil.copy(optimized_build, odd.folder / f"{ODD}s/{ODD}.mm_profdata")
    shutil.copy(optimized_build, odd.folder / ODD)
    plain = odd.json("summarize", optimized_build)
    write(odd.folder / f"{ODD}.json", json.dumps(plain | {"crates": [], "metadata": None}))

    for name in (ODD, f"{ODD}s", f"{ODD}.json"):
        summary = odd.in_each_format("summarize", "--by=crate", "--", name)
        assert summary["total_time"] == plain["total_time"]
    assert odd.in_each_format("diff", f"--base-run={ODD}", "--", f"{ODD}s", f"{ODD}.json")
    assert odd.in_each_format("aggregate", "--", ODD, f"{ODD}s", f"{ODD}.json")["run_count"] == 3
    assert len(odd.in_each_format("events", "--", ODD)) == plain["event_count"]


def test_unpacking_into_the_temporary_folder(odd, optimized_build):
    large = inflated(optimized_build, odd.folder / "large", 25).read_bytes()
    (odd.folder / ODD).write_bytes(gzip.compress(large, 0))
    odd("store", "put", *ID, "--", "s", ODD)
    assert odd("store", "get", "s", *ID, "-o", "-", text=False).stdout == large


@pytest.mark.parametrize(
    ("view", "parse"),
    [
        ("trace", json.loads),
        ("perfetto", len),
        ("folded", bytes.decode),
        ("flamegraph", ElementTree.fromstring),
        ("schedule", bytes.decode),
        ("report", bytes.decode),
    ],
)
def test_views(odd, optimized_build, view, parse):
    shutil.copy(optimized_build, odd.folder / ODD)
    base = ["--base", ODD] if view in ("flamegraph", "schedule", "report") else []
    odd("render", view, "-o", f"{ODD}.out", "--title", ODD, *base, "--", ODD)
    assert parse((odd.folder / f"{ODD}.out").read_bytes()) not in (0, "", [], None)


def test_a_store(odd, optimized_build):
    shutil.copy(optimized_build, odd.folder / ODD)
    store = f"{ODD}store"
    stored = odd.in_each_format("store put", *ID, "--", store, ODD)
    assert odd.in_each_format("store list", "--", store) == stored
    assert odd.in_each_format("store summary", *ID, "--", store)["query_data"]
    odd("store", "get", *ID, "-o", f"{ODD}.out", (odd.folder / store).as_uri())
    assert (odd.folder / f"{ODD}.out").read_bytes() == optimized_build.read_bytes()
    odd("store", "remove", *ID, "--", store)
    assert odd.json("store", "list", "--", store)["profiles"] == []


@pytest.mark.parametrize("native", [[], ["--no-native"]], ids=["native", "llvm"])
def test_merges(odd, tmp_path, native):
    raw = record(build_c(tmp_path, "-fprofile-generate"), tmp_path / "raw", [5, 70])
    shutil.copytree(tmp_path / "raw", odd.folder / ODD)
    write(odd.folder / ODD / ODD, "bad")
    words = ["-o", f"{ODD}.out", "--skip-bad", *native]
    assert len(odd.in_each_format("pgo merge", f"./{ODD}", *words)["skipped"]) == 1
    assert contents(shutil.copy(odd.folder / f"{ODD}.out", tmp_path / "out")) == contents(*raw)

    need("merge-fdata-22")
    for number in "12":
        write(odd.folder / f"{ODD}.run{number}", "1 main 10 1 f/1 0 1 5\n")
    assert odd.in_each_format("bolt merge", "--prefix", f"{ODD}.run", *words)["file_count"] == 2
    assert (odd.folder / f"{ODD}.out").read_text() == "1 main 10 1 f/1 0 2 10\n"


def test_valgrind(odd):
    need("valgrind")
    shutil.copy(need("cmp"), odd.folder / ODD)
    folder = f"{ODD}run"
    words = ["--no-cache-sim", "--stdin", ODD, "-C", odd.folder, "--", f"./{ODD}", "--", ODD, "-"]
    counted = odd.json("valgrind", "run", "-o", folder, *words)
    assert odd.in_each_format("valgrind report", "--", folder)["totals"] == counted["totals"]
    (loose,) = (odd.folder / folder).glob("*.out")
    shutil.copy(loose, odd.folder / f"{ODD}.out")
    assert odd.in_each_format("valgrind compare", "--fail-above=0", "--", folder, f"{ODD}.out")
    ElementTree.fromstring(odd("render", "flamegraph", "-o", "-", "--", folder, text=False).stdout)


@RETRY_UNFLUSHED
def test_recording(tmp_path):
    need("cargo")
    odd = OddPlace(tmp_path, without("\udcff"))
    write_package(odd.folder, "tiny", "pub fn answer() -> u32 { 42 }")
    assert "not UTF-8" in odd("record", "-o", ODD, "--", *CARGO, status=2).stderr
    odd("record", "-o", odd.folder.name, "--", *CARGO)
    (crate,) = odd.json("summarize", "--", odd.folder.name)["crates"]
    assert crate["name"] == "tiny"


PIPELINE = """
name = "app"
program = "{out}/app"
train = "{program} 1000 < {input.data}/count && test -d {temp}"
benchmark = ["{program}", "{input.data}/count"]
repeat = 1
bolt = true
input = { name = "data", store = "{store}", key = "data.tar" }
publish.store = "{store}"
variables.store = ""
"""


@pytest.mark.parametrize("preset", ["clang", "cargo"])
def test_a_pipeline(tmp_path, preset):
    # LLVM's runtime cannot write to a path with %, nor cargo read one that is not UTF-8.
    odd = OddPlace(tmp_path, without("%\udcff" if preset == "cargo" else "%"))
    if preset == "clang":
        write_c_project(odd.folder)
        keys = f'compiler = "{need("clang-22")}"\n'
        keys += 'build = "{compiler} -O2 {flags} main.c library.c -o {program}"' + PIPELINE
    else:
        need("cargo")
        write_package(odd.folder, "app", RUST_MAIN, file="main.rs")
        keys = PIPELINE.replace("{out}/app", "app")
    write(odd.folder / f"{ODD}.toml", f'preset = "{preset}"\n{keys}')
    (odd.folder / ODD).mkdir()
    with tarfile.open(odd.folder / ODD / "data.tar", "w") as archive:
        archive.add(write(tmp_path / "count", "1001"), "count")

    words = ["--set", f"store={ODD}", "--set", "version=1", "--", f"{ODD}.toml"]
    assert odd.in_each_format("pgo run", "--dry-run", *words)["plan"]
    assert len(odd.json("pgo", "run", *words)["published"]) == 4
    assert len(list((odd.folder / ODD).glob("app-1-app.*.xz"))) == 2


def test_doctor(odd):
    link = odd.folder / "llvm-profdata"
    link.symlink_to(need("llvm-profdata-22"))
    output = Perfkit(odd.folder)("doctor", "--json", env={"PATH": odd.folder}, text=False).stdout
    assert [tool["llvm"] for tool in json.loads(output.decode())["tools"]] == [22]
