"""`pgo show` and `pgo compare`, against LLVM's own tools."""

import re

import pytest
from harness import need, run
from pgo_programs import C_LIBRARY, CPP_MAIN, RUST_MAIN, build_c, record, write

EDITED_LIBRARY = C_LIBRARY.replace("return ways[x % 3](x);", "return x > 99 ? 1 : ways[x % 3](x);")


def trained(folder, counts=(1000,), llvm=22, library=C_LIBRARY):
    """The indexed profile of the C program, with its raw ones in raw/ beside it."""
    build_c(folder, llvm=llvm)
    write(folder / "library.c", library)
    words = ["-O2", "-fprofile-generate", "main.c", "library.c", "-o", "app"]
    run(f"clang-{llvm}", *words, cwd=folder)
    record(folder / "app", folder / "raw", counts)
    run(need(f"llvm-profdata-{llvm}"), "merge", folder / "raw", "-o", folder / "app.profdata")
    return folder / "app.profdata"


def counters_of(profile, llvm=22):
    shown = run(f"llvm-profdata-{llvm}", "show", "--all-functions", "--counts", profile).stdout
    found = re.findall(r"^  (\S+):\n(?:    .*\n)*?    Block counts: \[(.*)\]", shown, re.M)
    return {name: [int(count) for count in counts.split(", ")] for name, counts in found}


@pytest.mark.parametrize("llvm", [14, 19, 22])
def test_show_has_llvms_counts_from_raw_and_indexed_profiles(perfkit, tmp_path, llvm):
    profile = trained(tmp_path, counts=[1001, 3], llvm=llvm)
    theirs = counters_of(profile, llvm)
    ran = {name: sum(counts) for name, counts in theirs.items() if any(counts)}
    every = [count for counts in theirs.values() for count in counts]
    assert 0 < len(ran) < len(theirs)
    for given in (profile, "raw"):
        shown = perfkit.json("pgo", "show", given)
        functions = shown["functions"]
        assert {each["name"]: each["count"] for each in functions} == ran
        assert [each["count"] for each in functions] == sorted(ran.values(), reverse=True)
        assert sum(each["percent"] for each in functions) == pytest.approx(100)
        assert shown["functions_reached"] == pytest.approx(100 * len(ran) / len(theirs))
        assert shown["counters_reached"] == pytest.approx(100 - 100 * every.count(0) / len(every))


def test_names_are_demangled(perfkit, tmp_path):
    source = write(tmp_path / "main.cc", CPP_MAIN)
    run(need("clang++-22"), "-O2", "-fprofile-generate", source, "-o", tmp_path / "cxx")
    record(tmp_path / "cxx", tmp_path / "cxx-raw", [100])
    assert "Scaled<2>::Area(long) const" in perfkit("pgo", "show", "cxx-raw").stdout
    source = write(tmp_path / "app.rs", RUST_MAIN)
    run(need("rustc"), "-O", "-Cprofile-generate", source, "-o", tmp_path / "rust")
    record(tmp_path / "rust", tmp_path / "rust-raw", [100])
    assert "<app::Twice as app::Step>::apply" in perfkit("pgo", "show", "rust-raw").stdout


def test_runs_that_share_a_file_lose_their_call_targets_and_are_told_so(perfkit, tmp_path):
    program = build_c(tmp_path, "-fprofile-generate")
    record(program, tmp_path / "shared", [1001] * 20, pattern="%m.profraw")
    record(program, tmp_path / "apart", [1001] * 20)
    assert "%p" in perfkit("pgo", "merge", "shared", "-o", "shared.profdata").stderr
    assert perfkit("pgo", "merge", "apart", "-o", "apart.profdata").stderr == ""
    assert perfkit.json("pgo", "show", "shared.profdata")["unknown_targets"] > 90
    assert 0 < perfkit.json("pgo", "show", "apart.profdata")["unknown_targets"] < 20  # libc's abs.


def test_overlap_is_llvms(perfkit, tmp_path):
    base = trained(tmp_path / "base", counts=[1000])
    for name, library in [("same", C_LIBRARY), ("edited", EDITED_LIBRARY)]:
        change = trained(tmp_path / name, counts=[7, 11], library=library)
        printed = run("llvm-profdata-22", "overlap", base, change).stdout
        theirs = float(re.search(r"Edge profile overlap: ([\d.]+)%", printed)[1])
        assert theirs < 99
        ours = perfkit.json("pgo", "compare", base, change)["overlap"]
        assert ours == pytest.approx(theirs, abs=0.001)


def test_an_edited_function_goes_stale_by_its_weight(perfkit, tmp_path):
    base = trained(tmp_path / "base")
    change = trained(tmp_path / "change", library=EDITED_LIBRARY)
    counts = {name: sum(each) for name, each in counters_of(base).items()}
    share = 100 * counts["scramble"] / sum(counts.values())
    compared = perfkit.json("pgo", "compare", base, change, "--max-stale", share / 2, status=3)
    assert (compared["verdict"], compared["stale"]) == ("tripped", pytest.approx(share))
    assert [each["name"] for each in compared["functions"]] == ["scramble"]
    assert "scramble" in perfkit("pgo", "compare", base, change, "--max-stale", share * 2).stdout
    fresh = perfkit.json("pgo", "compare", base, base, "--max-stale", 0)
    assert (fresh["verdict"], fresh["stale"], fresh["functions"]) == ("passed", 0, [])


def test_bolts_profiles_are_shown_and_overlap_but_cannot_be_gated(perfkit, tmp_path):
    write(tmp_path / "a.fdata", "1 _Z1fv 0 1 _Z1fv 4 0 30\n1 g/1 0 1 g/1 8 0 10\n")
    write(tmp_path / "b.fdata", "1 _Z1fv 0 1 _Z1fv 4 0 5\n1 h 0 1 h 8 0 5\n")
    functions = perfkit.json("pgo", "show", "a.fdata")["functions"]
    assert [(each["count"], each["percent"]) for each in functions] == [(30, 75), (10, 25)]
    assert functions[0]["name"] == "f()"
    compared = perfkit.json("pgo", "compare", "a.fdata", "b.fdata")
    assert (compared["overlap"], compared["stale"]) == (50, None)
    refused = perfkit("pgo", "compare", "a.fdata", "b.fdata", "--max-stale", 5, status=1)
    assert "cannot judge" in refused.stderr


def test_a_cut_profile_fails_the_gate(perfkit, tmp_path):
    base = trained(tmp_path)
    (raw,) = (tmp_path / "raw").iterdir()
    raw.write_bytes(raw.read_bytes()[:200])
    assert raw.name in perfkit("pgo", "compare", base, raw, "--max-stale", 100, status=1).stderr
