"""DuckDB, Polars and pyarrow read the event stream, straight from the C ABI."""

import ctypes
from collections import Counter

import pytest
from harness import BUILD, SOURCE, Perfkit, need_module
from made_profile import MadeProfile

duckdb = need_module("duckdb")
polars = need_module("polars")
pyarrow = need_module("pyarrow")

RECORDING = SOURCE / "examples/demo/recording.mm_profdata.xz"
OPTION_BATCH_ROWS = 503


class Events:
    def __init__(self, path, batch_rows):
        self.library = ctypes.CDLL(BUILD / "capi/libperfkit-c.so.1")
        self.profile = ctypes.c_void_p()
        self.options = ctypes.c_void_p()
        self.streams = []
        self.call("profile_open", bytes(path), None, ctypes.byref(self.profile))
        self.call("options_new", ctypes.byref(self.options))
        self.call(
            "options_set_integer", self.options, OPTION_BATCH_ROWS, ctypes.c_int64(batch_rows)
        )

    def call(self, name, *arguments):
        assert getattr(self.library, f"perfkit_{name}")(*arguments, None) == 0

    def __arrow_c_stream__(self, requested_schema=None):
        self.streams.append((ctypes.c_void_p * 5)())
        self.call("profile_export_events", self.profile, self.options, self.streams[-1])
        new_capsule = ctypes.pythonapi["PyCapsule_New"]
        new_capsule.restype = ctypes.py_object
        return new_capsule(self.streams[-1], b"arrow_array_stream", None)


@pytest.fixture(params=[65536, 1001], ids=["one batch", "many batches"])
def events(request):
    return Events(RECORDING, request.param)


@pytest.fixture(scope="module")
def self_times():
    rows = Perfkit(SOURCE).json("summarize", RECORDING)["query_data"]
    times = {row["label"]: row["self_time"] for row in rows}
    return Counter({label: time["secs"] * 10**9 + time["nanos"] for label, time in times.items()})


def test_duckdb_arrives_at_the_summary(events, self_times):
    query = "select label, coalesce(sum(self_time), 0) from events group by label"
    assert Counter(dict(duckdb.sql(query).fetchall())) == self_times


def test_polars_arrives_at_the_summary(events, self_times):
    sums = polars.DataFrame(events).group_by("label").agg(polars.col("self_time").sum())
    assert Counter(dict(sums.rows())) == self_times


def test_parents_explain_depth_and_self_time(events):
    query = """
        with rows as materialized (select * from events)
        select count(*), count(*) filter (
            outer_event.self_time != outer_event.duration - inside or depth + 1 != inner_depth)
        from rows outer_event join (
            select parent, sum(duration) as inside, max(depth) as inner_depth
            from rows group by parent) children on children.parent = outer_event.index
    """
    parents, wrong = duckdb.sql(query).fetchall()[0]
    assert parents > 1000
    assert wrong == 0


def test_pyarrow_finds_the_stream_sound_and_equal_to_the_command(events, perfkit):
    table = pyarrow.table(events)
    table.validate(full=True)
    assert table.schema.field("self_time").metadata == {b"unit": b"ns"}
    expected = perfkit.json("events", RECORDING)
    assert table.drop_columns(["self_time", "depth", "parent"]).to_pylist() == expected


@pytest.fixture(scope="module")
def late_names(tmp_path_factory):
    """70,000 events, whose kinds, labels and arguments keep changing up to the last batch."""
    made = MadeProfile()
    for group in range(70):
        kind, label = made.string(f"kind {group}"), made.string(f"label {group}\x1eitem {group}")
        for time in range(group * 1000, (group + 1) * 1000):
            made.event(kind, label, 0, time, time + 1)
    return made.write(tmp_path_factory.mktemp("late") / "names")


@pytest.mark.parametrize(
    ("column", "word"), [("kind", "kind"), ("label", "label"), ("arguments", "item")]
)
def test_all_three_group_by_text_across_batches(late_names, column, word):
    events = Events(late_names, 65536)
    expected = {f"{word} {group}": 1000 for group in range(70)}
    counts = pyarrow.table(events).group_by(column).aggregate([([], "count_all")]).to_pydict()
    assert dict(zip(counts[column], counts["count_all"], strict=True)) == expected
    assert dict(polars.DataFrame(events).group_by(column).len().rows()) == expected
    assert (
        dict(duckdb.sql(f"select {column}, count(*) from events group by 1").fetchall()) == expected
    )


def test_the_stream_goes_into_an_ipc_file_batch_by_batch(tmp_path):
    events = Events(RECORDING, 10_000)
    stream = pyarrow.RecordBatchReader.from_stream(events)
    with pyarrow.ipc.new_file(tmp_path / "events", stream.schema) as file:
        for batch in stream:
            file.write_batch(batch)
    table = pyarrow.ipc.open_file(tmp_path / "events").read_all()
    assert table["label"].num_chunks > 1
    assert table.to_pydict() == pyarrow.table(Events(RECORDING, 10**6)).to_pydict()
    assert polars.read_ipc(tmp_path / "events").to_dict(as_series=False) == table.to_pydict()


def test_arguments_past_the_bound_get_small_dictionaries_that_can_be_unified(tmp_path):
    made = MadeProfile()
    kind, mebibyte = made.string("Query"), made.string("x" * 2**20)
    for time in range(70):
        made.event(kind, made.string(f"label {time}\x1e{time} ", mebibyte), 0, time, time + 1)
    table = pyarrow.table(Events(made.write(tmp_path / "large"), 10))
    assert [len(chunk.dictionary) for chunk in table["arguments"].chunks] == [10] * 7
    assert table.group_by("label").aggregate([]).num_rows == 70
    assert table.unify_dictionaries().group_by("arguments").aggregate([]).num_rows == 70
