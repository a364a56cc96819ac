"""Hostile input is refused, and huge input read, under caps on memory, CPU time and disk."""

import json
import resource
import struct
import zlib

import pytest
from harness import need, run
from made_profile import EVENTS, FIRST_ADDRESS_ID, MadeProfile

MIB = 2**20
MILLION = 1_000_000

# Every way in which the command analyses a self-profile.
ANALYSES = [
    ["summarize"],
    ["summarize", "--by", "item"],
    ["summarize", "--by", "thread"],
    ["aggregate"],
    *(
        ["render", view, "-o", "-"]
        for view in ("trace", "perfetto", "folded", "flamegraph", "schedule", "report")
    ),
]
each_analysis = pytest.mark.parametrize("analysis", ANALYSES, ids=" ".join)


@pytest.fixture
def capped(perfkit):
    """Runs the command so that the kernel ends it at a cap. Even a debug build stays below."""

    def apply_caps():
        resource.setrlimit(resource.RLIMIT_DATA, (256 * MIB,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
        resource.setrlimit(resource.RLIMIT_FSIZE, (300 * MIB,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    return lambda *words, **options: perfkit(*words, preexec_fn=apply_caps, **options)


@pytest.fixture
def refused(capped):
    def check(limit, *words):
        message = capped(*words, status=1).stderr
        assert f"--limit {limit}=N" in message
        assert str(words[-1]) in message

    return check


def self_times(result):
    return {
        row["label"]: row["self_time"]["nanos"] for row in json.loads(result.stdout)["query_data"]
    }


@pytest.fixture(scope="module")
def bombs(tmp_path_factory):
    """For each compression, a file that unpacks to 16 GiB: under the limit on size."""
    folder = tmp_path_factory.mktemp("bombs")
    zeros = bytes(32 * MIB)
    pieces = {
        "gz": zlib.compress(zeros, 9, wbits=31),
        "xz": run(need("xz"), "-0", input=zeros, text=False).stdout,
        "zst": run(need("zstd"), input=zeros, text=False).stdout,
    }
    for extension, piece in pieces.items():
        (folder / f"bomb.{extension}").write_bytes(piece * 512)
    return folder


@pytest.mark.parametrize("extension", ["gz", "xz", "zst"])
def test_a_decompression_bomb_is_refused(refused, bombs, extension):
    refused("expansion_ratio", "summarize", bombs / f"bomb.{extension}")


def test_every_reader_refuses_a_bomb(refused, bombs):
    refused("expansion_ratio", "valgrind", "report", bombs / "bomb.zst")
    refused("expansion_ratio", "bolt", "merge", "-o", "out", bombs / "bomb.zst")


def test_a_higher_ratio_lets_the_bomb_reach_the_limit_on_size(refused, bombs):
    limits = ["--limit", "expansion_ratio=100k", "--limit", "unpacked_bytes=280MiB"]
    refused("unpacked_bytes", "summarize", *limits, bombs / "bomb.zst")


def test_an_endless_pipe_is_refused(refused):
    refused("unpacked_bytes", "summarize", "--limit", "unpacked_bytes=100MiB", "/dev/zero")


def doubled(profile, text, times):
    string = profile.string(text)
    for _ in range(times):
        string = profile.string(string, string)
    return string


@pytest.mark.parametrize("analysis", [*ANALYSES, ["events"]], ids=" ".join)
@pytest.mark.parametrize("text", ["", "x"])
def test_strings_that_double_are_refused(refused, tmp_path, analysis, text):
    profile = MadeProfile()
    profile.event(profile.string("Query"), doubled(profile, text, 60), 0, 0, 1)
    refused("string_bytes", *analysis, profile.write(tmp_path / "doubling"))


@pytest.mark.parametrize(
    "analysis",
    [["summarize", "--by", "item"], ["events"], ["render", "trace", "-o", "/dev/null"]],
    ids=" ".join,
)
def test_many_events_with_one_huge_argument_are_refused(refused, tmp_path, analysis):
    profile = MadeProfile()
    kind, label = profile.string("Query"), profile.string("q")
    argument = doubled(profile, "", 14)
    for time in range(100_000):
        profile.event(
            kind, profile.string(label, "\x1e", profile.string(argument)), 0, time, time + 1
        )
    refused("expansion_ratio", *analysis, profile.write(tmp_path / "arguments"))


def a_million_events(path, place):
    """`place` gives each one's thread, start and end."""
    profile = MadeProfile()
    kind, label = profile.string("Query"), profile.string("codegen_module")
    pack = struct.Struct("<2Q4I").pack
    profile.streams[EVENTS] += b"".join(pack(kind, label, *place(n), 0) for n in range(MILLION))
    return profile.write(path)


@pytest.fixture(scope="module")
def nested(tmp_path_factory):
    path = tmp_path_factory.mktemp("nested") / "nested"
    return a_million_events(path, lambda n: (0, MILLION - n, MILLION + n + 1))


@pytest.fixture(scope="module")
def threads(tmp_path_factory):
    return a_million_events(tmp_path_factory.mktemp("threads") / "threads", lambda n: (n, 0, 1))


@each_analysis
def test_a_million_nested_events_are_refused(refused, nested, analysis):
    refused("nesting_depth", *analysis, nested)


@each_analysis
def test_a_million_threads_are_refused(refused, threads, analysis):
    refused("threads", *analysis, threads)


def test_a_raised_limit_lets_a_million_nested_events_through(capped, nested):
    result = capped("summarize", "--json", "--limit", "nesting_depth=1M", nested)
    assert self_times(result) == {"codegen_module": 2 * MILLION - 1}


@pytest.mark.parametrize("version", [8, 9])
def test_the_largest_virtual_id_takes_no_memory(capped, tmp_path, version):
    profile = MadeProfile(version=version)
    profile.map(100_000_000, profile.string("far"))
    profile.event(profile.string("Query"), 100_000_000, 0, 0, 7)
    assert self_times(capped("summarize", "--json", profile.write(tmp_path / "far"))) == {"far": 7}


@pytest.mark.parametrize(
    ("start", "command"),
    [("events: Ir\nfn=", ["valgrind", "report"]), ("1 ", ["bolt", "merge", "-o", "out"])],
)
def test_a_line_of_a_gigabyte_is_refused(refused, tmp_path, start, command):
    with open(tmp_path / "long", "wb") as file:
        file.write(start.encode())
        file.seek(2**30)
        file.write(b"\n")
    refused("line_bytes", *command, "long")


@pytest.mark.parametrize("value", ["0,", "["])
def test_json_of_countless_tiny_values_is_refused(refused, tmp_path, value):
    (tmp_path / "dense.json").write_text('{"query_data":[' + value * 20 * MILLION)
    refused("document_bytes", "summarize", "dense.json")


def test_a_profile_over_4_gib_with_addresses_past_32_bits_is_read(capped, tmp_path):
    profile = MadeProfile()
    kind = profile.string("Query")
    # An address that lost its high bits would land on this.
    decoy = profile.string("decoy")
    profile.leave_hole(2**32 - len("decoy") - 1)
    label = profile.string("typeck")
    assert label - decoy == 2**32
    assert label - FIRST_ADDRESS_ID > 2**32
    profile.map(5, profile.string(label, "\x1e", profile.string("demo::far")))
    profile.event(kind, profile.string("inner ", label), 0, 2000, 5000)
    profile.event(kind, 5, 0, 0, 10_000)
    path = profile.write(tmp_path / "huge")
    assert path.stat().st_size > 2**32

    assert self_times(capped("summarize", "--json", path)) == {"typeck": 7000, "inner typeck": 3000}
    by_item = capped("summarize", "--json", "--by", "item", path)
    assert self_times(by_item) == {"demo::far": 10_000}
    assert capped("render", "folded", "-o", "-", path).stdout == (
        "rustc 0\nrustc;typeck 7000\nrustc;typeck;inner typeck 3000\n"
    )
    trace = json.loads(capped("render", "trace", "-o", "-", path).stdout)
    arguments = {record["name"]: record["args"] for record in trace if record["ph"] == "X"}
    assert arguments == {"typeck": {"arg0": "demo::far"}, "inner typeck": None}
