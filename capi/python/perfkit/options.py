# Generated from capi/options.toml by `./dev generate`. Do not edit.
"""The keyword arguments of perfkit's calls, as types. None leaves a setting at its default."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, TypedDict

from ._call import CancelToken
from ._library import Path

__all__ = [
    "Aggregate",
    "ComparePgo",
    "CostRows",
    "CostTree",
    "Diff",
    "Events",
    "Explain",
    "FlameGraph",
    "Folded",
    "Gates",
    "Grouping",
    "HistoryAdd",
    "HistoryCheck",
    "HistoryDiff",
    "HistoryExport",
    "HistoryPage",
    "HistoryPrune",
    "HistoryQuery",
    "HistoryShow",
    "Judging",
    "Load",
    "Merge",
    "Monitor",
    "Open",
    "Page",
    "Pipeline",
    "Print",
    "Process",
    "Provenance",
    "Read",
    "ReadTree",
    "Record",
    "Remote",
    "Report",
    "Schedule",
    "Search",
    "SetDiff",
    "ShowPgo",
    "Store",
    "Summarize",
    "Trace",
    "Tree",
    "Valgrind",
    "View",
]

Grouping = Literal[
    "label",
    "item",
    "module",
    "crate",
    "thread",
    "macro",
    "generic",
    "header",
    "template",
    "file",
]


class Monitor(TypedDict, total=False):
    """Every long call takes these."""

    progress: Callable[[str, int, int], object] | None  # Gets task, done, and total or 0.
    cancel: CancelToken | None


class Read(TypedDict, total=False):
    # Keeps what precedes broken framing.
    recover: bool | None
    # Raises or lowers a limit, such as unpacked_bytes to "1GiB".
    limits: Mapping[str, int | str] | None
    # Where large inputs are unpacked. "/tmp" by default.
    temporary_directory: Path | None
    # By default or for 0, one per processor, and 8 for a store's batches.
    threads: int | None


class Load(Read, Monitor, total=False): ...


class Remote(TypedDict, total=False):
    # Starts from AWS's variables and files.
    from_environment: bool | None
    # A URL, in place of AWS or Google.
    endpoint: str | None
    # Of the bucket.
    region: str | None
    # Puts the bucket in the path. Chosen to fit by default.
    path_style: bool | None
    # Requests are anonymous without a key.
    access_key_id: str | None
    # Goes with the key's id.
    secret_access_key: str | None
    # For a temporary key.
    session_token: str | None
    # Of what is stored.
    storage_class: str | None
    # Of an upload in parts. 64 MiB by default.
    part_bytes: int | None
    # A file of certificates to trust.
    ca_bundle: Path | None
    # A URL.
    proxy: str | None
    # Hosts to reach directly.
    no_proxy: str | None
    # In seconds. 30 seconds by default.
    network_timeout: float | None
    # Per request. 4 by default.
    attempts: int | None
    # In seconds. Half a second by default.
    retry_delay: float | None
    # For `gs://`, an OAuth token instead of keys.
    bearer_token: str | None
    # Takes no credentials from the environment, as for a public bucket.
    anonymous: bool | None


class Store(Remote, total=False):
    # Snappy-frames profiles in a folder too.
    compress_local: bool | None
    # Lets anyone read what is stored.
    public_read: bool | None


class Open(Load, Remote, total=False): ...


class Print(TypedDict, total=False):
    # Of the terminal that text is for. 0 is no limit.
    width: int | None
    # Colours text.
    colour: bool | None


class Tree(Monitor, total=False):
    # By default or for 0, one per processor, and 8 for a store's batches.
    threads: int | None


class Summarize(Tree, total=False):
    # What a summary's rows are. Labels by default.
    by: Grouping | None
    # A summary takes only the user's own crates.
    own: bool | None
    # A summary takes only these crates or packages.
    crates: Sequence[str] | None


class Explain(Tree, total=False):
    # The most rows to keep. 0 is all.
    top: int | None
    # Predicts the build on that many. As recorded by default.
    cores: int | None
    # Predicts it with a step's or a crate's time multiplied, as by 0.5.
    what_if: Mapping[str, float] | None
    # Predicts it without these packages.
    without: Sequence[str] | None
    # Predicts the rebuild after an edit to these crates or files.
    touch: Sequence[str] | None
    # Predicts a whole build of ninja's, with each fresh step as it last ran.
    clean: bool | None


class Aggregate(Summarize, total=False):
    # Each input of a set is a run or a folder of runs, as for the command's diff and aggregate.
    separate_runs: bool | None
    # The most rows to keep. 0 is all.
    top: int | None


class Judging(TypedDict, total=False):
    """The gates of any comparison."""

    # A gate: a comparison trips if its main measure grew by more percent.
    fail_above: float | None
    # Such as "1.5", "Cycles=1.5%" or "cgu_instructions=2".
    percent_gates: Sequence[float | str] | None
    # Such as "5000" or "Ir=5k".
    count_gates: Sequence[int | str] | None
    # Fails the comparison if a gate is inconclusive.
    require_verdict: bool | None
    # The crates or regions that the change removed, so that a gate does not miss them.
    removed: Sequence[str] | None


class Diff(Judging, total=False):
    # A diff leaves out labels that hold any of these.
    exclude: Sequence[str] | None
    # The most rows to keep. 0 is all.
    top: int | None
    # Ranks and cuts rows by CPU time, as the command does for people.
    by_cpu_time: bool | None


class SetDiff(Summarize, Diff, total=False):
    # Each input of a set is a run or a folder of runs, as for the command's diff and aggregate.
    separate_runs: bool | None


class Events(Monitor, total=False):
    # Only this thread's events. All by default.
    thread_id: int | None
    # The columns self_time, depth and parent. On by default.
    nesting: bool | None
    # The column arguments. On by default.
    arguments: bool | None
    # 65,536 by default.
    batch_rows: int | None


class Trace(Tree, total=False):
    # Chrome's by default.
    format: Literal["chrome", "perfetto"] | None
    # A trace's shortest interval, in microseconds.
    minimum_duration: int | None
    # A trace reuses the lanes of finished threads.
    collapse_threads: bool | None
    # Of a trace, in bytes. No limit by default.
    max_size: int | None


class Folded(Monitor, total=False):
    # Of folded stacks. No limit by default.
    max_stacks: int | None


class Page(Monitor, total=False):
    # Of a page or a flame graph.
    title: str | None


class FlameGraph(Page, total=False):
    # Of a flame graph. 40,000 by default.
    max_frames: int | None


class Schedule(Page, total=False):
    # A schedule's least length, in milliseconds.
    force_width: int | None


class Report(Page, Tree, total=False): ...


class View(Page, total=False):
    # A setting of a profile's `write_view`, which is `perfkit_render_view` in C.
    query: Mapping[str, str] | None


class CostRows(TypedDict, total=False):
    # The most rows to keep. 0 is all.
    top: int | None
    # Of simulated counts, such as "Ir". The first by default.
    event: str | None
    # Orders functions by inclusive cost.
    by_inclusive: bool | None


class CostTree(TypedDict, total=False):
    # Of simulated counts, such as "Ir". The first by default.
    event: str | None
    # Of a tree from simulated counts. 20,000 by default.
    max_nodes: int | None


class ReadTree(Open, CostTree, total=False): ...


class Gates(CostRows, Judging, total=False): ...


class Search(Monitor, total=False):
    # Starts from this process's variables. On by default in Python and Rust, and off in C.
    inherit_environment: bool | None
    # Sets a variable.
    environment: Mapping[str, Path] | None


class Process(Search, total=False):
    # Of a build, benchmark or training run.
    working_directory: Path | None
    # In seconds. For a build, benchmark or training run. None by default.
    timeout: float | None
    # A file for a build, benchmark or training run to read.
    stdin: Path | None
    output: Callable[[int, bytes], object] | None  # Gets the stream, 1 or 2, and a piece of it.


class Record(Process, total=False):
    # Records what it takes to find costly functions, generics and derives; for clang, finer events.
    items: bool | None


class Valgrind(Process, Read, total=False):
    # For bash, in place of a command.
    shell_text: str | None
    # The program. "valgrind" by default.
    valgrind: Path | None
    # Callgrind by default.
    tool: Literal["callgrind", "cachegrind", "tracegrind"] | None
    # Repeatable by default.
    preset: Literal["repeatable", "codspeed"] | None
    # More flags.
    valgrind_flags: Sequence[str] | None
    # Counts only between the marks of regions.h.
    regions: bool | None
    # On by default.
    simulate_caches: bool | None
    # Inherited names that the benchmark keeps.
    passed_variables: Sequence[str] | None
    # Folders in front of PATH.
    extra_path: Sequence[Path] | None
    # Patterns of programs to run uncounted.
    skipped_children: Sequence[str] | None
    # How many runs to count. 1 by default.
    repeats: int | None


class Merge(Process, Read, total=False):
    # More inputs, by the start of their paths.
    prefixes: Sequence[Path] | None
    # Leaves out damaged inputs.
    skip_bad: bool | None
    # Needs a file's path as the output.
    delete_inputs: bool | None
    # On by default. Off leaves all summing to LLVM's tool.
    native: bool | None
    # llvm-profdata, gcov-tool or merge-fdata. One that fits by default.
    merge_tool: Path | None
    # More arguments for the merge tool.
    merge_arguments: Sequence[str] | None
    # The one that will read the result.
    compiler: Path | None
    # A command to run first, summing as it goes.
    training: Sequence[Path] | None
    # Of raw profiles, while training. 256 MiB by default.
    fold_above_bytes: int | None
    # The program or library that BOLT's profile or a perf.data is of.
    program: Path | None
    # What converts a perf.data. The newest by default.
    llvm_bolt: Path | None


class ShowPgo(Search, Read, Remote, total=False):
    # The most rows to keep. 0 is all.
    top: int | None
    # llvm-profdata, gcov-tool or merge-fdata. One that fits by default.
    merge_tool: Path | None
    # The program or library that BOLT's profile or a perf.data is of.
    program: Path | None


class ComparePgo(ShowPgo, total=False):
    # A gate: two profiles' comparison trips if more percent of the base's counts no longer fit.
    max_stale: float | None


class Pipeline(Search, Read, Remote, total=False):
    # Sets a variable of the recipe.
    variables: Mapping[str, Path] | None
    # Changes nothing, and the result tells what would be done.
    dry_run: bool | None
    # Does not resume an unfinished run.
    restart: bool | None
    # Folds the log for a CI service. None by default.
    log_groups: Literal["none", "github", "gitlab", "azure"] | None
    output: Callable[[int, bytes], object] | None  # Gets the log, as stream 1.


class Provenance(Open, total=False):
    # The one that was measured. git's HEAD by default.
    commit: str | None
    # Of that commit, if git does not know them.
    parents: Sequence[str] | None
    # Where to ask git. The current folder by default.
    repository: Path | None
    # Tells one job's results from another's, and leads their series' names.
    name: str | None
    # Results of unlike machines are separate series. The processor's model by default.
    machine: str | None
    # The same for tools. Valgrind's version, or the recorded compiler's, by default.
    toolchain: str | None
    # Measures that get worse by falling.
    more_is_better: Sequence[str] | None


class HistoryAdd(Provenance, total=False):
    # By default git's for adding, and the main one for reading.
    branch: str | None
    # In seconds since 1970. By default the commit's, or else now.
    time: int | None


class HistoryDiff(Load, total=False):
    # The most rows to keep. 0 is all.
    top: int | None


class HistoryCheck(Provenance, HistoryDiff, Judging, total=False):
    # The branch or commit that a change goes into. By default the pull request's, or the main one.
    base: str | None


class HistoryQuery(Load, total=False):
    # Results of unlike machines are separate series. The processor's model by default.
    machine: str | None
    # The same for tools. Valgrind's version, or the recorded compiler's, by default.
    toolchain: str | None
    # By default git's for adding, and the main one for reading.
    branch: str | None
    # Only series whose name holds one of these.
    series: Sequence[str] | None
    # Only these measures, which then count as main ones.
    measures: Sequence[str] | None
    # Only so many of the latest commits. 0 is all.
    last: int | None
    # A smaller step or drift is no change. 1 by default.
    least_percent: float | None
    # How many of the first changes get their causes. 50 by default.
    explained: int | None


class HistoryShow(HistoryQuery, total=False):
    # The most rows to keep. 0 is all.
    top: int | None


class HistoryExport(HistoryQuery, total=False):
    # Arrow by default.
    export_format: Literal["arrow", "bencher"] | None


class HistoryPage(HistoryQuery, Page, total=False): ...


class HistoryPrune(Load, total=False):
    # Changes nothing, and the result tells what would be done.
    dry_run: bool | None
    # The latest commits whose detail stays. 100 by default.
    keep: int | None
