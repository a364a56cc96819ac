"""`perfkit summarize --by header` beside a bare parse of the same traces."""

import json
import tempfile
from pathlib import Path

from workbench import SOURCE, Contest, Job, Workbench, run


def record_own_build(bench: Workbench, path: Path) -> None:
    with tempfile.TemporaryDirectory() as build:
        options = ["-Dbuildtype=plain", "-Dtests=disabled", "-Dexamples=disabled", "-Dcapi=false"]
        run("meson", "setup", build, SOURCE, *options, env={"CC": "clang-22", "CXX": "clang++-22"})
        run(bench.perfkit, "record", "--items", "-o", path, "--", "ninja", "-C", build)


def contest(bench: Workbench) -> Contest:
    folder = bench.made_once("clang-traces", lambda path: record_own_build(bench, path))
    traces = sorted(folder.glob("*/**/*.json"))
    source = SOURCE / "bench/peer/parse_json.cc"
    peer = bench.made_once(
        "parse-json", lambda path: run("c++", "-O2", source, "-o", path, "-lsimdjson", "-pthread")
    )

    def check(ours: bytes) -> None:
        if len(json.loads(ours)["crates"]) != len(traces):
            raise RuntimeError(f"perfkit did not read every trace in {folder}")

    return Contest(
        inputs=traces,
        ours=[bench.perfkit, "summarize", "--by", "header", "--json", folder],
        peer=[peer, *traces],
        check=check,
    )


JOBS = [Job("headers", "simdjson alone", contest, has_large_row=False)]
