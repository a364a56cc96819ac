"""`perfkit render`: the files that it writes. test_render_pages.py drives them in a browser."""

import gzip
import json
import lzma
import shutil
import struct
from collections import Counter
from xml.etree import ElementTree

import pytest
from perfetto_reader import read_slices

pytest_plugins = ["view_inputs"]

VIEWS = ["trace", "perfetto", "folded", "flamegraph", "schedule"]
AWKWARD_LABELS = ["<[u8; 4] as Foo>::f", "a\tb\nc", "=cmd()"]


def render(perfkit, *words, **options):
    return perfkit("render", *words, "-o", "-", text=False, **options).stdout


def intervals(trace):
    return [record for record in json.loads(trace) if record["ph"] == "X"]


def stack_costs(folded):
    pairs = (line.rsplit(" ", 1) for line in folded.decode().splitlines())
    return {tuple(stack.split(";")): int(cost) for stack, cost in pairs}


def self_times(slices):
    costs = Counter()
    for each in slices:
        costs[each.stack] += each.end - each.start
        costs[each.stack[:-1]] -= each.end - each.start
    return {("rustc", *stack): cost for stack, cost in costs.items() if stack}


def flame_data(svg):
    return json.loads(ElementTree.fromstring(svg).find("{*}script").text)


def test_folded_stacks_and_flame_graphs_equal_the_corpus(perfkit, corpus):
    answers = sorted(corpus.glob("selfprofile/*.folded.xz"))
    assert answers
    for answer in answers:
        stem = answer.with_name(answer.name.removesuffix(".folded.xz"))
        assert render(perfkit, "folded", stem) == lzma.decompress(answer.read_bytes()), stem
        summary = json.loads(lzma.decompress(stem.with_suffix(".summary.json.xz").read_bytes()))
        total = summary["total_time"]["secs"] * 10**9 + summary["total_time"]["nanos"]
        assert f"({total:,} ns)".encode() in render(perfkit, "flamegraph", stem), stem


@pytest.mark.parametrize("name", ["bin-opt", "measureme-v9"])
def test_trace_equals_croxs(perfkit, corpus, name):
    answer = corpus / f"selfprofile/{name}.trace.json.xz"
    ours = json.loads(render(perfkit, "trace", corpus / "selfprofile" / name))
    theirs = json.loads(lzma.decompress(answer.read_bytes()))
    for mine, other in zip(ours, theirs, strict=True):
        assert mine.pop("dur", 0) - other.pop("dur", 0) in (0, 1)
        assert mine == other


def test_awkward_labels_stay_text(perfkit, corpus):
    profile = corpus / "selfprofile/odd/awkward-labels"
    records = intervals(render(perfkit, "trace", profile))
    assert [record["name"] for record in records] == AWKWARD_LABELS
    assert records[1]["args"] == {"arg0": '</script>"&'}
    slices = read_slices(render(perfkit, "perfetto", profile))
    assert [each.name for each in slices] == AWKWARD_LABELS
    assert render(perfkit, "folded", profile) == (
        b"rustc 0\nrustc;=cmd() 50\nrustc;=cmd();<[u8: 4] as Foo>::f 20\nrustc;=cmd();a b c 30\n"
    )
    svg = render(perfkit, "flamegraph", profile)
    labels = {text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")}
    assert labels > set(AWKWARD_LABELS)


@pytest.mark.parametrize(
    ("name", "expected", "warning"),
    [
        ("overlap", {"a": 30, "b": 55, "outer": 100}, "overlap"),
        ("reversed-interval", {"outer": 100}, "end before they start"),
        ("instructions", {"inner": 30, "outer": 100}, "holds instructions"),
    ],
)
def test_odd_profiles_are_traced_with_a_warning(perfkit, corpus, name, expected, warning):
    for view in ("trace", "perfetto"):
        result = perfkit("render", view, corpus / "selfprofile/odd" / name, "-o", view)
        assert warning in result.stderr
    slices = read_slices((perfkit.folder / "perfetto").read_bytes())
    assert {each.name: each.end - each.start for each in slices} == expected
    assert {each["name"] for each in intervals((perfkit.folder / "trace").read_text())} == {
        *expected
    }


def test_perfetto_has_the_slices_and_nesting_of_the_other_views(perfkit, optimized_build):
    slices = read_slices(render(perfkit, "perfetto", optimized_build))
    assert {each.process for each in slices} == {"demo"}
    assert Counter(
        (each.thread, each.name, each.category, each.start // 1000, str(each.args))
        for each in slices
    ) == Counter(
        (f"thread {each['tid']}", each["name"], each["cat"], each["ts"], str(each["args"] or {}))
        for each in intervals(render(perfkit, "trace", optimized_build))
    )
    folded = stack_costs(render(perfkit, "folded", optimized_build))
    del folded["rustc",]
    assert self_times(slices) == folded


def test_perfetto_nests_intervals_with_equal_times(perfkit, tmp_path):
    events = [("c", 0, 0), ("b", 0, 5), ("d", 5, 9), ("twin", 0, 9), ("a", 0, 9), ("next", 9, 12)]
    strings, records = b"MMSD\x09\0\0\0", b"MMES\x09\0\0\0"
    for name, start, end in events:
        label = 100_000_003 + len(strings)
        strings += name.encode() + b"\xff"
        records += struct.pack("<QQIIII", label, label, 0, start, end, 0)
    pages = (struct.pack("<BI", tag, len(x)) + x for tag, x in enumerate([records, strings]))
    (tmp_path / "ties").write_bytes(b"MMPD\x09\0\0\0" + b"".join(pages))

    slices = read_slices(render(perfkit, "perfetto", "ties", "--recover"))
    assert [(each.name, each.start, each.end) for each in slices] == events
    assert [len(each.stack) for each in slices] == [4, 3, 3, 2, 1, 1]


def test_a_folder_is_one_process_per_profile(perfkit, optimized_build, tmp_path):
    (tmp_path / "build").mkdir()
    for name in "ab":
        shutil.copy(optimized_build, tmp_path / f"build/{name}.mm_profdata")
    (tmp_path / "build/broken.mm_profdata").write_text("MMPD")
    words = ["--minimum-duration", "100", "--collapse-threads"]
    result = perfkit("render", "perfetto", "build", "-o", "trace", *words)
    assert "broken.mm_profdata" in result.stderr

    slices = read_slices((tmp_path / "trace").read_bytes())
    alone = intervals(render(perfkit, "trace", optimized_build, *words))
    assert list(Counter(each.pid for each in slices).values()) == [len(alone)] * 2
    assert min(each.end - each.start for each in slices) >= 100_000
    assert {each.thread for each in slices} == {f"lane {each['tid']}" for each in alone}


@pytest.mark.parametrize(("view", "read"), [("trace", intervals), ("perfetto", read_slices)])
def test_size_budget_holds_before_compression(perfkit, optimized_build, tmp_path, view, read):
    result = perfkit("render", view, optimized_build, "-o", "out.gz", "--max-size", "20kB")
    trace = gzip.decompress((tmp_path / "out.gz").read_bytes())
    assert 10_000 < len(trace) <= 20_000
    count = len(read(render(perfkit, view, optimized_build)))
    assert f"leaves out {count - len(read(trace)):,} of {count:,} intervals" in result.stderr


@pytest.mark.parametrize("view", VIEWS)
def test_a_pipe_gives_the_same_bytes_as_a_file(perfkit, optimized_build, view):
    packed = gzip.compress(optimized_build.read_bytes(), compresslevel=1)
    assert render(perfkit, view, "-", input=packed) == render(perfkit, view, optimized_build)


@pytest.mark.parametrize("view", VIEWS)
def test_a_failure_leaves_the_old_file(perfkit, optimized_build, tmp_path, view):
    (tmp_path / "cut").write_bytes(optimized_build.read_bytes()[:-9])
    (tmp_path / "out").write_text("old")
    assert "--recover" in perfkit("render", view, "cut", "-o", "out", status=1).stderr
    assert "absent" in perfkit("render", view, "absent", "-o", "out", status=1).stderr
    assert (tmp_path / "out").read_text() == "old"
    assert {path.name for path in tmp_path.iterdir()} == {"cut", "out"}


def test_schedule_of_a_check_is_an_error(perfkit, corpus):
    result = perfkit("render", "schedule", corpus / "selfprofile/check", "-o", "out", status=1)
    assert "check.mm_profdata.xz: the profile has no code generation" in result.stderr


def test_callgrind_output_is_known_by_its_bytes(perfkit, optimized_build, tmp_path):
    text = b"events: Ir Dr\nfn=main\n1 7 2\ncfn=work\ncalls=1 1\n1 30 5\nfn=work\n1 30 5\n"
    text += b"totals: 37 7\n"
    (tmp_path / "run").mkdir()
    (tmp_path / "run/counts").write_bytes(text)
    (tmp_path / "packed").write_bytes(gzip.compress(text))
    for name in ("run", "run/counts", "packed", "-"):
        folded = render(perfkit, "folded", name, "--event", "Dr", input=text)
        assert folded == b"all 0\nall;main 2\nall;main;work 5\n"
    assert flame_data(render(perfkit, "flamegraph", "run"))["unit"] == "Ir"

    mixed = perfkit("render", "flamegraph", "run", "--base", optimized_build, "-o", "-", status=1)
    assert "wall time" in mixed.stderr
    wrong = perfkit("render", "folded", optimized_build, "--event", "Ir", "-o", "-", status=2)
    assert "--event" in wrong.stderr


@pytest.mark.parametrize("view", ["folded", "flamegraph"])
def test_an_absent_input_beside_callgrinds_output_is_an_error(perfkit, tmp_path, view):
    (tmp_path / "counts").write_text("events: Ir\nfn=main\n1 7\n")
    assert "main" in perfkit("render", view, "counts", "-o-").stdout
    assert "typo: cannot open" in perfkit("render", view, "counts", "typo", "-o-", status=1).stderr
