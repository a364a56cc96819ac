"""`perfkit summarize --json` beside analyzeme."""

import json
from pathlib import Path
from typing import Any

from profiles import ALL_EVENTS, profile
from workbench import Command, Contest, Job, Workbench, run


def comparable(text: bytes) -> tuple[Any, ...]:
    summary = json.loads(text)
    rows = sorted(summary["query_data"], key=lambda row: row["label"])
    return rows, summary["artifact_sizes"], summary["total_time"]


def contest(bench: Workbench, path: Path) -> Contest:
    theirs = bench.output("summary.json")

    def check(ours: bytes) -> None:
        if comparable(ours) != comparable(theirs.read_bytes()):
            raise RuntimeError(f"perfkit and analyzeme disagree on {path}")

    return Contest(
        inputs=[path],
        ours=[bench.perfkit, "summarize", "--json", path],
        peer=[bench.peer, "summarize", path, theirs],
        check=check,
    )


def beside_plain_summary(bench: Workbench, *words: str) -> Contest:
    """The peer has no such job, so it makes its one summary."""
    path = profile(bench, ALL_EVENTS)
    peer: Command = [bench.peer, "summarize", path, bench.output("summary.json")]
    return Contest(inputs=[path], ours=[bench.perfkit, *words, path], peer=peer)


def by_item(bench: Workbench) -> Contest:
    return beside_plain_summary(bench, "summarize", "--json", "--by=item")


def report(bench: Workbench) -> Contest:
    return beside_plain_summary(bench, "render", "report", "--output=-")


def framed(bench: Workbench) -> Path:
    plain = profile(bench)
    return bench.made_once(f"{plain.name}.sz", lambda path: run(bench.peer, "snap", plain, path))


JOBS = [
    Job("summarize", "analyzeme", lambda bench: contest(bench, profile(bench))),
    Job("summarize-all", "analyzeme", lambda bench: contest(bench, profile(bench, ALL_EVENTS))),
    Job("by-item", "analyzeme", by_item),
    Job("report", "analyzeme", report),
    Job("summarize-sz", "snap + analyzeme", lambda bench: contest(bench, framed(bench))),
]
