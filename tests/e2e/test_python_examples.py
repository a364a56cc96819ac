"""The programs in examples/python."""

from bindings import DEMO, costliest_lines, pk, python, self_times
from harness import SOURCE, need, need_module
from minio_server import bucket, minio  # noqa: F401
from pgo_programs import build_c
from store_support import profile  # noqa: F401

# ruff: noqa: F811


def example(name, *words, **options):
    return python(SOURCE / f"examples/python/{name}.py", *words, **options)


def test_summarize(perfkit, profile, tmp_path):
    lines = example("summarize", profile, tmp_path / "flame.svg").stdout.splitlines()
    assert lines[:5] == costliest_lines(self_times(perfkit.json("summarize", profile)))
    assert "<svg" in (tmp_path / "flame.svg").read_text()


def test_explain():
    printed = example("explain", SOURCE / "examples/bookshop/recorded").stdout
    assert "primes/build.rs:5: " in printed


def test_query_events():
    need_module("duckdb"), need_module("polars")
    events = pk.open(DEMO).events(arguments=False).to_dict()
    printed = example("query_events", DEMO).stdout
    assert f"{max(filter(None, events['self_time'])) / 1e6:.2f} ms" in printed
    assert f" {max(filter(None, events['depth']))}     on thread" in printed


def test_count_instructions(tmp_path):
    need("valgrind")
    words = ["count_instructions", tmp_path / "counts", build_c(tmp_path)]
    assert "baseline: " in example(*words, "0010").stdout
    example(*words, "0010")
    printed = example(*words, "9000", status=1).stdout
    assert "  main\n" in printed
    assert "tripped: Ir rose" in printed


def test_store_on_dask(perfkit, bucket, profile):
    need_module("distributed")
    ids = [pk.ProfileId("1", name, "check", "full", collection=1) for name in "abcd"]
    for id in ids[:3]:
        words = ["--artifact=1", "--profile=check", "--scenario=full", "--collection=1"]
        perfkit(
            "store", "put", bucket.url, profile, *words, "--benchmark", id.benchmark, env=bucket.env
        )
    bucket.write(ids[3].key, b"damaged")

    result = example("store_on_dask", bucket.url, env=bucket.env)
    times = self_times(perfkit.json("summarize", profile))
    tripled = {label: 3 * time for label, time in times.items()}
    assert result.stdout.splitlines() == ["3 profiles", *costliest_lines(tripled)]
    assert f"skipping {ids[3].key}" in result.stderr
