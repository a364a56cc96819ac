"""`perfkit render` beside analyzeme with serde_json and inferno. Both sides write a file."""

import json
import re
from collections.abc import Callable
from functools import partial

from profiles import profile
from workbench import Contest, Job, Workbench

Agree = Callable[[str, str], bool]


def same_slices(ours: str, theirs: str) -> bool:
    slices = [record for record in json.loads(ours) if record["ph"] == "X"]
    return all(
        mine["dur"] - other["dur"] in (0, 1) and mine | {"dur": other["dur"]} == other
        for mine, other in zip(slices, json.loads(theirs), strict=True)
    )


def same_stacks(ours: str, theirs: str) -> bool:
    return ours.splitlines() == sorted(theirs.splitlines())


def same_total(ours: str, theirs: str) -> bool:
    total = re.search(r'total_samples="(\d+)"', theirs)
    return total is not None and f"({int(total[1]):,} ns)" in ours


def contest(view: str, agree: Agree, bench: Workbench) -> Contest:
    path = profile(bench)
    ours, theirs = bench.output(f"ours.{view}"), bench.output(f"theirs.{view}")

    def check(_: bytes) -> None:
        if not agree(ours.read_text(), theirs.read_text()):
            raise RuntimeError(f"{ours} and {theirs} disagree")

    return Contest(
        inputs=[path],
        ours=[bench.perfkit, "render", view, path, "-o", ours],
        peer=[bench.peer, view, path, theirs],
        # Python would take minutes and gigabytes to load the two large traces.
        check=None if view == "trace" and bench.scale > 1 else check,
    )


JOBS = [
    Job("trace", "analyzeme + serde_json", partial(contest, "trace", same_slices)),
    Job("folded", "analyzeme", partial(contest, "folded", same_stacks)),
    Job("flamegraph", "analyzeme + inferno", partial(contest, "flamegraph", same_total)),
]
