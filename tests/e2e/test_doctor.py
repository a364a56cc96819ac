"""`perfkit doctor`."""

from pathlib import Path

from harness import need
from pgo_programs import write


def test_it_pairs_compilers_with_mergers(perfkit, tmp_path):
    for name in ["clang-14", "clang-19", "llvm-profdata-19", "llvm-profdata-22", "llvm-bolt-19"]:
        (tmp_path / name).symlink_to(need(name))
    write(tmp_path / "valgrind", "#!/bin/sh\nexit 3\n", executable=True)
    found = perfkit.json("doctor", env={"PATH": tmp_path})

    tools = {Path(tool["path"]).name: tool for tool in found["tools"]}
    assert tools["clang-19"]["version"].startswith("19.")
    assert (tools["clang-14"]["raw_version"], tools["llvm-profdata-22"]["indexed_version"]) == (
        8,
        13,
    )
    assert (tools["llvm-bolt-19"]["llvm"], tools["llvm-bolt-19"]["problem"]) == (19, None)
    assert "exited with 3" in tools["valgrind"]["problem"]
    fits = {Path(fit["compiler"]).name: fit["mergers"] for fit in found["fits"]}
    assert fits == {"clang-14": [], "clang-19": [str(tmp_path / "llvm-profdata-19")]}
    advice = " ".join(each["message"] for each in found["diagnostics"])
    assert "apt install llvm-14" in advice
    assert "found no rustc" in advice


def test_it_says_how_to_get_what_is_missing(perfkit, tmp_path):
    text = perfkit("doctor", env={"PATH": tmp_path}).stdout
    assert "apt install bolt-22" in text
    assert "rustup" in text
