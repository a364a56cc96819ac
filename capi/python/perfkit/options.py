"""The keyword arguments of perfkit's calls, as types. None leaves a setting at its default."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, TypedDict

from ._call import CancelToken
from ._library import Path

__all__ = [
    "Aggregate",
    "CostRows",
    "CostTree",
    "Diff",
    "Events",
    "FlameGraph",
    "Folded",
    "Gates",
    "Grouping",
    "Judging",
    "Load",
    "Merge",
    "Monitor",
    "Open",
    "Page",
    "Pipeline",
    "Print",
    "Process",
    "Read",
    "Record",
    "Remote",
    "Report",
    "Schedule",
    "Search",
    "SetDiff",
    "Store",
    "Summarize",
    "Trace",
    "Tree",
    "Valgrind",
    "View",
]


class Monitor(TypedDict, total=False):
    """Every long call takes these."""

    progress: Callable[[str, int, int], object] | None  # Gets task, done, and total or 0.
    cancel: CancelToken | None


class Read(TypedDict, total=False):
    recover: bool | None  # Keep what precedes broken framing.
    limits: Mapping[str, int | str] | None  # Such as {"unpacked_bytes": "1GiB"}.
    temporary_directory: Path | None
    threads: int | None  # One per processor by default, and 8 for a store's batches.


class Load(Read, Monitor, total=False): ...


class Remote(TypedDict, total=False):
    from_environment: bool | None  # Start from AWS's variables and files.
    endpoint: str | None
    region: str | None
    path_style: bool | None
    access_key_id: str | None
    secret_access_key: str | None
    session_token: str | None
    bearer_token: str | None  # For gs://, an OAuth token instead of keys.
    anonymous: bool | None  # Take no credentials from the environment.
    storage_class: str | None
    part_bytes: int | None
    ca_bundle: Path | None
    proxy: str | None
    no_proxy: str | None
    network_timeout: float | None  # Seconds.
    attempts: int | None
    retry_delay: float | None  # Seconds.


class Store(Remote, total=False):
    compress_local: bool | None
    public_read: bool | None


class Open(Load, Remote, total=False): ...


class Print(TypedDict, total=False):
    width: int | None
    colour: bool | None


class Tree(Monitor, total=False):
    threads: int | None  # One per processor by default.


Grouping = Literal["label", "item", "module", "crate", "thread"]


class Summarize(Tree, total=False):
    by: Grouping | None


class Aggregate(Summarize, total=False):
    top: int | None


class Judging(TypedDict, total=False):
    """The gates of any comparison."""

    fail_above: float | None  # The result is `tripped` if the total grew by more percent.
    percent_gates: Sequence[float | str] | None  # Such as 1.5 or "cgu_instructions=2%".
    count_gates: Sequence[int | str] | None  # Such as 5000 or "Ir=5k".
    require_verdict: bool | None  # Raise if a gate is inconclusive.
    removed: Sequence[str] | None  # The crates or regions that the change removed.


class Diff(Judging, total=False):
    exclude: Sequence[str] | None
    top: int | None


class SetDiff(Summarize, Diff, total=False): ...


class Events(Monitor, total=False):
    thread_id: int | None
    nesting: bool | None  # The columns self_time, depth and parent. On by default.
    arguments: bool | None  # On by default.
    batch_rows: int | None


class Trace(Tree, total=False):
    format: Literal["chrome", "perfetto"] | None
    minimum_duration: int | None  # Microseconds.
    collapse_threads: bool | None
    max_size: int | None  # Bytes.


class Folded(Monitor, total=False):
    max_stacks: int | None


class Page(Monitor, total=False):
    title: str | None


class FlameGraph(Page, total=False):
    max_frames: int | None


class Schedule(Page, total=False):
    force_width: int | None  # Milliseconds.


class Report(Page, Tree, total=False): ...


class View(Page, total=False):
    query: Mapping[str, str] | None


class CostRows(TypedDict, total=False):
    event: str | None  # Such as "Ir". The first by default.
    top: int | None
    by_inclusive: bool | None


class CostTree(TypedDict, total=False):
    event: str | None
    max_nodes: int | None


class Gates(CostRows, Judging, total=False): ...


class Search(Monitor, total=False):
    inherit_environment: bool | None  # On by default.
    environment: Mapping[str, Path] | None


class Process(Search, total=False):
    working_directory: Path | None
    timeout: float | None  # Seconds.
    stdin: Path | None
    output: Callable[[int, bytes], object] | None  # Gets the stream, 1 or 2, and a piece of it.


class Record(Process, total=False):
    items: bool | None


class Valgrind(Process, Read, total=False):
    shell_text: str | None  # For bash, in place of the command.
    valgrind: Path | None
    tool: Literal["callgrind", "cachegrind", "tracegrind"] | None
    preset: Literal["repeatable", "codspeed"] | None
    valgrind_flags: Sequence[str] | None
    regions: bool | None
    simulate_caches: bool | None  # On by default.
    passed_variables: Sequence[str] | None
    extra_path: Sequence[Path] | None
    skipped_children: Sequence[str] | None
    repeats: int | None


class Merge(Process, Read, total=False):
    prefixes: Sequence[Path] | None
    skip_bad: bool | None
    delete_inputs: bool | None
    native: bool | None  # On by default. Off leaves all summing to LLVM's tool.
    merge_tool: Path | None
    merge_arguments: Sequence[str] | None
    compiler: Path | None
    training: Sequence[Path] | None  # A command to run first, summing as it goes.
    fold_above_bytes: int | None


class Pipeline(Search, Read, Remote, total=False):
    variables: Mapping[str, Path] | None
    dry_run: bool | None
    restart: bool | None
    log_groups: Literal["none", "github", "gitlab", "azure"] | None
    output: Callable[[int, bytes], object] | None  # Gets the log, as stream 1.
