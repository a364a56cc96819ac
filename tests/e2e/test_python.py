"""The Python package: profiles, tables, errors, pickling and Arrow."""

import gc
import gzip
import io
import json
import lzma
import os
import pickle
import re
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from bindings import DEMO, pk, python, self_times
from harness import COMMAND, SOURCE, need_module, run
from store_support import profile  # noqa: F401

# ruff: noqa: F811

AN_HOUR = {"secs": 3600, "nanos": 0}


@pytest.fixture(scope="module")
def demo():
    return pk.open(DEMO)


@pytest.fixture(scope="module")
def demo_json():
    return json.loads(run(COMMAND, "summarize", "--json", DEMO).stdout)


def written(write, *arguments, **settings):
    buffer = io.BytesIO()
    write(*arguments, buffer, **settings)
    return buffer.getvalue()


def again(value):
    return pickle.loads(pickle.dumps(value))


def test_a_summary_is_the_commands_json(demo, demo_json):
    assert demo.summary().to_dict() == demo_json
    assert pk.__version__ in run(COMMAND, "--version").stdout


@pytest.mark.parametrize("format", ["text", "markdown", "csv", "json"])
def test_a_selection_prints_as_the_command_does(perfkit, profile, format):
    printed = perfkit("summarize", profile, "--by=thread", "--top=1", "--format", format).stdout
    assert pk.open(profile).summary(by="thread").select(top=1).to_text(format) == printed


def test_a_folder_or_several_inputs_make_a_set(perfkit, profile, tmp_path):
    data = profile.read_bytes()
    (tmp_path / "a.mm_profdata").write_bytes(data)
    (tmp_path / "b.mm_profdata").write_bytes(data)
    (tmp_path / "c.mm_profdata").write_bytes(data[:100])
    folder = pk.open(tmp_path)
    assert folder.summary().to_dict() == perfkit.json("summarize", tmp_path)
    assert "c.mm_profdata" in folder.summary().diagnostics[0].message
    assert folder.aggregate(top=3).to_dict() == perfkit.json("aggregate", tmp_path, "--top=3")
    twice = pk.open(tmp_path, tmp_path).aggregate(separate_runs=True).to_dict()
    assert twice == perfkit.json("aggregate", tmp_path, tmp_path)
    assert twice["run_count"] == 4
    assert (folder.member_count, folder.member(-2).facts["name"]) == (
        3,
        f"{tmp_path}/b.mm_profdata",
    )
    with pytest.raises(ValueError, match="not a set of 3"):
        folder.events()

    one = pk.open(profile)
    count = pk.open(profile, data, one).summary().facts["event_count"]
    assert count == 3 * one.facts["event_count"] == 3 * len(one.events())


def test_any_path_or_the_bytes_will_do(profile, tmp_path):
    odd = tmp_path / os.fsdecode(b"-a b%,\xff.mm_profdata")
    odd.write_bytes(gzip.compress(profile.read_bytes()))
    (entry,) = os.scandir(os.fsencode(tmp_path))
    expected = pk.open(profile).summary().rows.to_dict()
    for given in (odd, str(odd), entry, odd.read_bytes(), memoryview(odd.read_bytes())):
        assert pk.open(given).summary().rows.to_dict() == expected


def test_diffs_and_gates(perfkit, demo, profile):
    small = pk.open(profile)
    assert small.diff(demo).to_dict() == perfkit.json("diff", profile, DEMO)
    before = demo.summary()
    after = pk.read_summary(json.dumps(before.to_dict() | {"total_time": AN_HOUR}).encode())
    diff = before.diff(after, exclude="LLVM", fail_above=-100)
    assert diff.tripped
    assert not before.diff(before, fail_above=1).tripped
    assert not [label for label in diff.rows["label"] if "LLVM" in label]
    assert "query_data" in json.dumps(before.to_site_dict(metric=1.5))


def test_views_are_the_commands(perfkit, profile, tmp_path):
    opened = pk.open(profile)
    views = {
        "trace": written(opened.write_trace),
        "perfetto": written(opened.write_trace, format="perfetto"),
        "folded": written(opened.call_tree().write_folded),
        "flamegraph": written(opened.call_tree().write_flame_graph, title="T"),
        "report": written(opened.write_report, title="T"),
    }
    for view, ours in views.items():
        title = ["--title=T"] if view in ("flamegraph", "report") else []
        assert ours == perfkit("render", view, profile, "-o", "-", *title, text=False).stdout, view

    result = opened.write_trace(tmp_path / "trace.json.xz")
    assert lzma.decompress((tmp_path / "trace.json.xz").read_bytes()) == views["trace"]
    assert result.to_dict()["facts"] == [result.facts]


def test_views_with_a_base_and_for_a_server(demo, tmp_path):
    assert b"<html" in written(demo.write_schedule, base=demo)
    tree = demo.call_tree()
    assert written(tree.write_flame_graph, base=tree) != written(tree.write_flame_graph)
    assert tree.rows["inclusive"][0] == sum(tree.rows["self"])
    assert tree.rows["parent"][0] is None
    assert demo.write_view("flamegraph", tmp_path / "view").facts["content_type"] == "image/svg+xml"


def test_a_call_tree_from_any_input(demo):
    assert written(pk.read_call_tree(DEMO).write_folded) == written(demo.call_tree().write_folded)
    costs = pk.read_call_tree(b"events: Ir Dr\nfn=main\n1 7 3\n", event="Dr")
    assert pickle.loads(pickle.dumps(costs)).rows["inclusive"][0] == 3
    with pytest.raises(pk.InvalidArgumentError, match="event"):
        pk.read_call_tree(DEMO, event="Dr")


def test_a_diff_lists_its_tables(demo):
    names = (
        "rows facts sections artifact_sizes crates totals self_times remainder gates diagnostics"
    )
    assert list(demo.diff(demo).table_names) == names.split()


def test_a_column_outlives_its_table(demo, demo_json):
    rows = demo.summary().rows
    column = rows.column("self_time")
    assert (column.unit, column.measure, column.missing) == ("ns", "nanoseconds", None)
    with pytest.raises(KeyError, match="only label, "):
        rows["nothing"]
    buffer = column.buffer
    del rows, column
    gc.collect()
    assert buffer.readonly
    assert buffer.tolist() == list(self_times(demo_json).values())


def test_events_are_a_table_in_batches(perfkit, profile):
    events = pk.open(profile).events(batch_rows=500, nesting=False)
    assert max(map(len, events.batches())) == 500 < len(events)
    printed = perfkit("events", profile, "--format=csv").stdout
    assert printed.startswith(next(events.batches()).to_text("csv"))
    assert events["index"] == events.to_dict()["index"] == [row["index"] for row in events]
    nobody = pk.open(profile).events(thread_id=10**6)
    assert (len(nobody), list(nobody)) == (0, [])


def test_duckdb_and_polars_arrive_at_the_summarys_self_times(demo, demo_json):
    duckdb, polars = need_module("duckdb"), need_module("polars")
    expected = {label: time for label, time in self_times(demo_json).items() if time}
    events = demo.events(batch_rows=10_000)
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
        query = "SELECT label, sum(self_time) AS total FROM events GROUP BY label HAVING total > 0"
        assert dict(database.sql(query).fetchall()) == expected
    sums = polars.DataFrame(events).group_by("label").agg(polars.col("self_time").sum())
    assert dict(sums.filter(polars.col("self_time") > 0).iter_rows()) == expected


def test_arrow_has_the_cells_and_outlives_the_table(profile):
    pyarrow = need_module("pyarrow")
    opened = pk.open(profile)
    tables = [opened.events(), opened.summary().rows, opened.summary().table("diagnostics")]
    expected = [table.to_dict() for table in tables]
    readers = [pyarrow.RecordBatchReader.from_stream(table) for table in tables]
    del opened, tables
    gc.collect()
    assert [reader.read_all().to_pydict() for reader in readers] == expected


def test_a_stream_that_nobody_reads_is_released(profile, tmp_path):
    def is_open():
        return any(os.path.realpath(each) == str(path) for each in os.scandir("/proc/self/fd"))

    path = tmp_path.resolve() / "own.mm_profdata"
    path.write_bytes(profile.read_bytes())
    events = pk.open(path).events()
    events.__arrow_c_stream__()
    assert is_open()
    del events
    assert not is_open()


def test_results_pickle_by_value(profile, tmp_path):
    path = tmp_path / "gone.mm_profdata"
    path.write_bytes(profile.read_bytes())
    summary = pk.open(path).summary()
    slower = pk.read_summary(json.dumps(summary.to_dict() | {"total_time": AN_HOUR}).encode())
    results = [
        summary,
        summary.select(top=2),
        summary.diff(slower, fail_above=-100),
    ]
    pickled = pickle.dumps(results)
    path.unlink()
    for result, copy in zip(results, pickle.loads(pickled), strict=True):
        assert (copy.to_dict(), str(copy)) == (result.to_dict(), str(result))
        assert (copy.verdict, again(copy).facts) == (result.verdict, result.facts)
        assert str(again(result.rows)) == str(copy.rows) == str(result.rows)
    assert isinstance(again(summary), pk.Summary)


def test_an_unpickled_table_is_a_table(demo):
    pyarrow = need_module("pyarrow")
    for table in (next(demo.events(batch_rows=99).batches()), demo.summary().table("diagnostics")):
        original, copy = pyarrow.table(table), pyarrow.table(again(table))
        assert copy.to_pydict() == original.to_pydict()
        assert copy.schema.equals(original.schema, check_metadata=True)


def test_what_reads_files_pickles_as_its_making(profile, monkeypatch):
    monkeypatch.chdir(profile.parent)
    opened = pk.open(profile.name, progress=lambda *_: None)
    values = [opened, opened.events(thread_id=10**6), opened.call_tree()]
    monkeypatch.chdir("/")
    copy, events, tree = again(values)
    assert copy.facts["event_count"] == opened.facts["event_count"]
    assert len(events) == 0
    assert tree.rows.to_dict() == values[2].rows.to_dict()


def test_errors_say_where_and_pickle(profile, tmp_path):
    path = tmp_path / os.fsdecode(b"cut\xff.mm_profdata")
    path.write_bytes(profile.read_bytes()[:-5])
    with pytest.raises(pk.DataLossError) as caught:
        pk.open(path)
    copy = again(caught.value)
    assert (type(copy), str(copy), copy.path) == (pk.DataLossError, str(caught.value), str(path))
    assert copy.offset == caught.value.offset > 0
    assert pk.open(path, recover=True).diagnostics
    with pytest.raises(FileNotFoundError, match="absent") as caught:
        pk.open(tmp_path / "absent")
    assert isinstance(again(caught.value), pk.NotFoundError)
    with pytest.raises(pk.ResourceExhaustedError):
        pk.open(DEMO, limits={"unpacked_bytes": 1000})


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda demo: demo.summary(thread=1), TypeError, "did you mean 'threads'"),
        (lambda demo: demo.summary(threads="2"), TypeError, "`threads` has the wrong type"),
        (lambda demo: demo.summary(threads=2**64), ValueError, "`threads` is 1844"),
        (lambda demo: demo.summary(by="colour"), ValueError, "^`by` .*crate"),
        (lambda demo: demo.summary(cancel=True), TypeError, "CancelToken"),
        (lambda demo: demo.events(batch_rows=0), ValueError, "batch"),
        (lambda demo: demo.diff("path"), TypeError, "expected a perfkit.Profile"),
        (lambda demo: demo.write_trace(io.StringIO()), TypeError, "binary file"),
        (lambda demo: demo.summary().to_text("xml"), ValueError, "markdown"),
        (lambda demo: pk.open("a\0b"), ValueError, "NUL"),
    ],
)
def test_a_wrong_call_is_explained(demo, call, error, message):
    with pytest.raises(error, match=message):
        call(demo)


def test_a_callbacks_exception_stops_the_call_and_leaves_no_file(demo, tmp_path):
    def refuse(*_):
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        demo.write_trace(tmp_path / "trace", progress=refuse)
    assert list(tmp_path.iterdir()) == []
    with open("/dev/full", "wb", buffering=0) as full, pytest.raises(OSError, match="No space"):
        demo.write_trace(full)


def test_progress_and_cancelling(demo):
    token, steps = pk.CancelToken(), []

    def watch(*step):
        steps.append(step)
        token.cancel()

    with pytest.raises(pk.CancelledError):
        pk.open(DEMO, progress=watch, cancel=token)
    assert steps[0][0] == "unpacking"
    with pytest.raises(pk.CancelledError):
        list(demo.events(cancel=token))
    held = weakref.ref(watch)
    del watch
    gc.collect()
    assert held() is None


def test_threads_share_a_profile(profile):
    opened = pk.open(profile)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: str(opened.summary()), range(8)))) == 1


def test_a_missing_library_is_an_import_error():
    failed = python("-c", "import perfkit", env={"PERFKIT_LIBRARY": "/absent.so"}, status=1)
    assert "ImportError: cannot load perfkit's library: /absent.so" in failed.stderr


def test_the_interpreter_exits_quietly_with_everything_alive(profile):
    script = """if True:
        import atexit, perfkit, sys
        opened = perfkit.open(sys.argv[1])
        events = opened.events()
        kept = [opened.summary().rows, events.__arrow_c_stream__(), events.batches()]
        next(kept[-1])
        atexit.register(lambda: print(len(opened.summary().rows) > 0))"""
    result = python("-X", "dev", "-c", script, profile)
    assert (result.stdout, result.stderr) == ("True\n", "")


def test_the_manual_names_the_whole_package():
    words = set(re.findall(r"\w+", (SOURCE / "docs/python.md").read_text()))
    assert set(pk.__all__) - words == set()


def test_events_tell_of_odd_intervals(corpus):
    events = pk.open(corpus / "selfprofile/odd/overlap").events()
    assert [each.code for each in events.diagnostics] == ["overlapping_intervals"]


def test_a_set_keeps_its_files_when_the_folder_changes(profile, monkeypatch):
    monkeypatch.chdir(profile.parent)
    members = pk.open(profile.name, DEMO)
    monkeypatch.chdir("/")
    assert len(members.summary().to_dict()["crates"]) == 2
