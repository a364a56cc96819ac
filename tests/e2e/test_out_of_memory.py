"""A lack of memory fails the call in plain words, and is never blamed on an input."""

import lzma
import resource

import pytest
from harness import SOURCE, need, run

MIB = 1 << 20


@pytest.fixture(scope="module")
def plain():
    return lzma.decompress((SOURCE / "examples/demo/recording.mm_profdata.xz").read_bytes())


def within(mebibytes):
    return lambda: resource.setrlimit(resource.RLIMIT_DATA, (mebibytes * MIB,) * 2)


@pytest.mark.parametrize(
    "packer", [["zstd", "--long=27"], ["xz", "--lzma2=preset=0,dict=96MiB"]], ids=["zstd", "xz"]
)
def test_no_memory_to_unpack_is_neither_damage_nor_a_bad_file(perfkit, tmp_path, plain, packer):
    (tmp_path / "a.mm_profdata").write_bytes(plain)
    packed = run(need(packer[0]), *packer[1:], input=plain, text=False).stdout
    (tmp_path / "b.mm_profdata").write_bytes(packed)
    assert len(perfkit.json("summarize", ".")["crates"]) == 2
    said = perfkit("summarize", ".", "--recover", "-j1", preexec_fn=within(64), status=1).stderr
    assert said.endswith("out of memory\n")


def test_a_window_past_the_bound_is_no_damage(perfkit, tmp_path, plain):
    (tmp_path / "a").write_bytes(run(need("zstd"), "--long=28", input=plain, text=False).stdout)
    assert "unpack it first" in perfkit("summarize", "a", "--recover", status=1).stderr


def test_any_thread_may_run_out(perfkit, tmp_path, plain):
    for name in "abcd":
        (tmp_path / f"{name}.mm_profdata").write_bytes(plain)
    words = ["summarize", ".", "--by", "item", "--recover", "-j3"]
    expected = perfkit(*words).stdout
    results = [perfkit(*words, preexec_fn=within(size), status=None) for size in range(2, 30, 3)]
    assert results[0].returncode == 1
    for result in results:
        if result.stdout != expected:
            assert result.returncode == 1
            assert result.stderr.startswith("error: out of memory")
