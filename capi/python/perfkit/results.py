# Generated from capi/results.toml by `./dev generate`. Do not edit.
"""What calls find, as plain typed values. `dataclasses.asdict` makes any of them fit for JSON."""

from dataclasses import dataclass
from typing import Literal, Self

from ._records import Cursor

# fmt: off

__all__ = [
    "ArtifactSize",
    "Baseline",
    "Cause",
    "Change",
    "ChangeKind",
    "CostComparison",
    "CrateRun",
    "Dependency",
    "Diff",
    "EventChange",
    "Explanation",
    "Finding",
    "FunctionChange",
    "Gate",
    "GateKind",
    "Header",
    "HistoryComparison",
    "HistoryData",
    "PathStep",
    "Phase",
    "Point",
    "RowChange",
    "Section",
    "Series",
    "SeriesChange",
    "SeriesComparison",
    "SiteArtifact",
    "SiteRow",
    "SiteSummary",
    "Step",
    "SummaryData",
    "SummaryRow",
    "Trend",
    "Verdict",
]

Verdict = Literal["passed", "inconclusive", "tripped"]
"""What a gate found, from best to worst."""
GateKind = Literal["percent", "count"]
"""What a gate's limit is in."""
Trend = Literal["worse", "better", "vanished", "new", "same"]
"""How a series differs from its base, beyond its noise."""
ChangeKind = Literal["step", "drift"]
"""Whether a series moved at once, or over many commits."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Gate:
    """The verdict on one figure."""

    measure: str
    """Such as "Ir" or "cpu_time"."""
    region: str
    """The benchmark, region or series. Empty for the whole."""
    verdict: Verdict
    """What the gate found."""
    kind: GateKind
    """What the limit is in."""
    limit: float
    """How much worse the figure may get."""
    base: float
    """The figure before."""
    change: float
    """The figure after."""
    percent: float | None
    """The difference, over the base."""
    margin: float | None
    """How far the figure moves by chance."""
    more_runs: int | None
    """How many would settle an inconclusive gate."""
    message: str
    """All this in a sentence."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            measure=row.get("measure"),
            region=row.get("region"),
            verdict=row.get("verdict"),
            kind=row.get("kind"),
            limit=row.get("limit"),
            base=row.get("base"),
            change=row.get("change"),
            percent=row.get("percent", optional=True),
            margin=row.get("margin", optional=True),
            more_runs=row.get("more_runs", optional=True),
            message=row.get("message"),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Phase:
    """A query or a stage that worked on an item."""

    name: str
    """Such as "typeck" or "LLVM"."""
    self_time: int
    """What it took."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            name=row.get("phase"),
            self_time=row.get("self_time"),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class SummaryRow:
    """A query, an item, a crate or whatever else a summary is by."""

    label: str
    """Tells it from the other rows."""
    time: int
    """With children."""
    self_time: int
    """Without children."""
    waiting_time: int
    """The part of the self time in which a thread did no work."""
    cpu_time: int | None
    """The rest of it, scaled to the measured CPU time. Missing for the row of all waiting."""
    invocation_count: int
    """How often it ran."""
    number_of_cache_misses: int
    """Of a query."""
    number_of_cache_hits: int
    """Of a query."""
    blocked_time: int
    """Waiting for another thread to finish the query."""
    incremental_load_time: int
    """Loading from the incremental cache."""
    incremental_hashing_time: int
    """Hashing for the incremental cache."""
    instance_count: int | None
    """Of a generic item."""
    estimated_time: int | None
    """The part of an item's self time that is its share of common work."""
    name: str | None
    """Of a macro or an own item, as people write it."""
    location: str | None
    """Its file and line."""
    phases: tuple[Phase, ...]
    """An item's largest."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            label=row.get("label"),
            time=row.get("time"),
            self_time=row.get("self_time"),
            waiting_time=row.get("waiting_time"),
            cpu_time=row.get("cpu_time", optional=True),
            invocation_count=row.get("invocation_count"),
            number_of_cache_misses=row.get("number_of_cache_misses"),
            number_of_cache_hits=row.get("number_of_cache_hits"),
            blocked_time=row.get("blocked_time"),
            incremental_load_time=row.get("incremental_load_time"),
            incremental_hashing_time=row.get("incremental_hashing_time"),
            instance_count=row.get("instance_count", optional=True),
            estimated_time=row.get("estimated_time", optional=True),
            name=row.get("name", optional=True),
            location=row.get("location", optional=True),
            phases=tuple(map(Phase._read, row.rows("phases", ["label"], ["label"]))),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Section:
    """A named part of the time."""

    name: str
    """Such as "Frontend"."""
    value: int
    """Its time."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            name=row.get("name"),
            value=row.get("value"),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class ArtifactSize:
    """The size of something that the compiler made."""

    label: str
    """Such as "linked_artifact"."""
    value: int
    """In bytes, or a count for an estimate."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            label=row.get("label"),
            value=row.get("value"),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class CrateRun:
    """One run of the compiler."""

    label: str
    """Tells it from the other runs."""
    name: str
    """Of the crate, or for clang of the file."""
    version: str
    """Empty if it is unknown."""
    role: str
    """Such as "build script". Empty for a library."""
    wall_time: int
    """From its first event to its last."""
    total_time: int
    """Summed over its threads."""
    cpu_time: int
    """With its linker's."""
    own: bool
    """Whether it is the user's own code."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            label=row.get("label"),
            name=row.get("name"),
            version=row.get("version"),
            role=row.get("role"),
            wall_time=row.get("wall_time"),
            total_time=row.get("total_time"),
            cpu_time=row.get("cpu_time"),
            own=row.flag("own"),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class SummaryData:
    """Where the time went. Its times are in its unit."""

    unit: str
    """ "ns", or a counter's such as "instructions"."""
    by: str
    """What the rows are, such as "label"."""
    compiler: str
    """ "rustc" or "clang"."""
    total_time: int
    """Summed over threads, waiting included."""
    wall_time: int | None
    """In which any compiler was running."""
    cpu_time: int | None
    """Of the rows, and of the steps outside the compiler."""
    cpu_time_is_estimated: bool
    """Rather than measured."""
    event_count: int | None
    """Of all profiles."""
    rows: tuple[SummaryRow, ...]
    """By self time."""
    remainder: SummaryRow | None
    """The sum of the rows that were left out."""
    macros: tuple[Section, ...]
    """By macro, the cost of all uses of each."""
    sections: tuple[Section, ...]
    """The front end, the back end and the linker."""
    outside_compiler: tuple[Section, ...]
    """The steps that left no profile."""
    artifact_sizes: tuple[ArtifactSize, ...]
    """By label."""
    crates: tuple[CrateRun, ...]
    """One for each profile."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            unit=row.get("unit"),
            by=row.get("by"),
            compiler=row.get("compiler"),
            total_time=row.get("total_time"),
            wall_time=row.get("wall_time", optional=True),
            cpu_time=row.get("cpu_time", optional=True),
            cpu_time_is_estimated=row.flag("cpu_time_is_estimated"),
            event_count=row.get("event_count", optional=True),
            rows=tuple(map(SummaryRow._read, row.rows_less("rows", "remainder"))),
            remainder=row.optional_record(SummaryRow._read, "remainder", ""),
            macros=tuple(map(Section._read, row.rows("macros", [], []))),
            sections=tuple(map(Section._read, row.rows("sections", [], []))),
            outside_compiler=tuple(map(Section._read, row.rows("outside_compiler", [], []))),
            artifact_sizes=tuple(map(ArtifactSize._read, row.rows("artifact_sizes", [], []))),
            crates=tuple(map(CrateRun._read, row.rows("crates", [], []))),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class SiteRow:
    """A query, as rustc-perf's site serves it."""

    label: str
    """The query's name."""
    time: int
    """With children."""
    self_time: int
    """Without children."""
    percent_total_time: float
    """Its share of the summed self time."""
    number_of_cache_misses: int
    """How often it was computed."""
    number_of_cache_hits: int
    """How often its result was there already."""
    invocation_count: int
    """How often it ran."""
    blocked_time: int
    """Waiting for another thread to finish it."""
    incremental_load_time: int
    """Loading from the incremental cache."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            label=row.get("label"),
            time=row.get("time"),
            self_time=row.get("self_time"),
            percent_total_time=row.get("percent_total_time"),
            number_of_cache_misses=row.get("number_of_cache_misses"),
            number_of_cache_hits=row.get("number_of_cache_hits"),
            invocation_count=row.get("invocation_count"),
            blocked_time=row.get("blocked_time"),
            incremental_load_time=row.get("incremental_load_time"),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class SiteArtifact:
    """The size of an artifact, as rustc-perf's site serves it."""

    label: str
    """Such as "linked_artifact"."""
    bytes: int
    """Its size."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            label=row.get("label"),
            bytes=row.get("bytes"),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class SiteSummary:
    """A summary in the shape that rustc-perf's site serves."""

    totals: SiteRow
    """The sums. Their percentage is of the metric, or -100 without one."""
    query_data: tuple[SiteRow, ...]
    """By self time."""
    artifact_sizes: tuple[SiteArtifact, ...]
    """By label."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            totals=row.record(SiteRow._read, "totals", ""),
            query_data=tuple(map(SiteRow._read, row.rows("rows", [], []))),
            artifact_sizes=tuple(map(SiteArtifact._read, row.rows("artifact_sizes", [], []))),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class RowChange:
    """How a row's self time changed. With repeated runs, each side's is its median."""

    label: str
    """The row's."""
    base: int | None
    """Missing for what is new."""
    change: int | None
    """Missing for what vanished."""
    difference: int
    """The change less the base."""
    percent: float | None
    """That over the base."""
    within_noise: bool | None
    """Known for repeated runs."""
    margin: float | None
    """How closely those fix the difference."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            label=row.get("label"),
            base=row.get("base", optional=True),
            change=row.get("change", optional=True),
            difference=row.get("difference"),
            percent=row.get("percent", optional=True),
            within_noise=row.flag("within_noise", optional=True),
            margin=row.get("margin", optional=True),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    """How a time or a size changed. With repeated runs, each side's is its median."""

    name: str
    """Of the total, the section, the artifact or the crate."""
    base: int | None
    """Missing for what is new."""
    change: int | None
    """Missing for what vanished."""
    difference: int
    """The change less the base."""
    percent: float | None
    """That over the base."""
    within_noise: bool | None
    """Known for repeated runs."""
    margin: float | None
    """How closely those fix the difference."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            name=row.get("name"),
            base=row.get("base", optional=True),
            change=row.get("change", optional=True),
            difference=row.get("difference"),
            percent=row.get("percent", optional=True),
            within_noise=row.flag("within_noise", optional=True),
            margin=row.get("margin", optional=True),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Diff:
    """What changed between two summaries. Its times are in its unit."""

    unit: str
    """ "ns", or a counter's such as "instructions"."""
    by: str
    """What the rows are, such as "label"."""
    base_runs: int
    """How often the base was recorded."""
    change_runs: int
    """How often the change was."""
    total_time: Change
    """Summed over threads, waiting included."""
    wall_time: Change | None
    """In which any compiler was running."""
    cpu_time: Change | None
    """If it was measured in every run."""
    rows: tuple[RowChange, ...]
    """Those that moved most come first."""
    remainder: RowChange | None
    """The sum of the rows that were left out."""
    sections: tuple[Change, ...]
    """The front end, the back end and the linker."""
    artifact_sizes: tuple[Change, ...]
    """From most growth to most shrinkage."""
    crates: tuple[Change, ...]
    """Empty unless a side has several."""
    verdict: Verdict | None
    """The worst of its gates, if it has any."""
    gates: tuple[Gate, ...]
    """Those that were asked for."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            unit=row.get("unit"),
            by=row.get("by"),
            base_runs=row.get("base_runs"),
            change_runs=row.get("change_runs"),
            total_time=row.record(Change._read, "totals", "total_time"),
            wall_time=row.optional_record(Change._read, "totals", "wall_time"),
            cpu_time=row.optional_record(Change._read, "totals", "cpu_time"),
            rows=tuple(map(RowChange._read, row.rows("self_times", [], []))),
            remainder=row.optional_record(RowChange._read, "remainder", ""),
            sections=tuple(map(Change._read, row.rows("sections", [], []))),
            artifact_sizes=tuple(map(Change._read, row.rows("artifact_sizes", [], []))),
            crates=tuple(map(Change._read, row.rows("crates", [], []))),
            verdict=row.get("verdict", optional=True),
            gates=tuple(map(Gate._read, row.rows("gates", [], []))),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class FunctionChange:
    """How a function's count changed."""

    function: str
    """Its name."""
    file: str
    """Its source, which Valgrind calls "???" if it does not know it."""
    object: str
    """Its program or library."""
    region: str
    """The region in which it ran. Empty for a program that marks none."""
    base: int | None
    """Missing for what is new."""
    change: int | None
    """Missing for what vanished."""
    difference: int
    """The change less the base."""
    percent: float | None
    """That over the base."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            function=row.get("function"),
            file=row.get("file"),
            object=row.get("object"),
            region=row.get("region"),
            base=row.get("base", optional=True),
            change=row.get("change", optional=True),
            difference=row.get("difference"),
            percent=row.get("percent", optional=True),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class EventChange:
    """How the total of an event changed."""

    region: str | None
    """Missing in the totals over all regions. Empty for a program that marks none."""
    event: str
    """Such as "Ir"."""
    base: int | None
    """Missing for a new region."""
    change: int | None
    """Missing for a region that vanished."""
    difference: int
    """The change less the base."""
    percent: float | None
    """That over the base."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            region=row.get("region", optional=True),
            event=row.get("event"),
            base=row.get("base", optional=True),
            change=row.get("change", optional=True),
            difference=row.get("difference"),
            percent=row.get("percent", optional=True),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class CostComparison:
    """What changed between two runs under Valgrind."""

    event: str
    """The one that the functions' counts are of, such as "Ir"."""
    by_inclusive: bool
    """Whether those counts take in what each function calls."""
    functions: tuple[FunctionChange, ...]
    """Those that moved most come first."""
    totals: tuple[EventChange, ...]
    """Over the regions that both sides have."""
    regions: tuple[EventChange, ...]
    """For each region and event."""
    verdict: Verdict | None
    """The worst of its gates, if it has any."""
    gates: tuple[Gate, ...]
    """Those that were asked for."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            event=row.get("event"),
            by_inclusive=row.flag("by_inclusive"),
            functions=tuple(map(FunctionChange._read, row.rows("rows", [], []))),
            totals=tuple(map(EventChange._read, row.rows("totals", [], []))),
            regions=tuple(map(EventChange._read, row.rows("regions", [], []))),
            verdict=row.get("verdict", optional=True),
            gates=tuple(map(Gate._read, row.rows("gates", [], []))),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """Something to change in a build. Its savings are estimates, in nanoseconds."""

    code: str
    """Its kind, such as "unused_dependency"."""
    subject: str
    """The crate, file or item that it is about."""
    location: str
    """The file and line to change. Empty if there is none."""
    cpu_saving: int
    """Of the build's CPU time."""
    wall_saving: int
    """Of the build's wall time."""
    problem: str
    """What is wrong, in a sentence."""
    advice: str
    """What to do about it."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            code=row.get("code"),
            subject=row.get("subject"),
            location=row.get("location"),
            cpu_saving=row.get("cpu_saving"),
            wall_saving=row.get("wall_saving"),
            problem=row.get("problem"),
            advice=row.get("advice"),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One step of a build. Its times are in nanoseconds."""

    name: str
    """Tells it from the other steps."""
    kind: str
    """What it does, such as "link"."""
    package: str
    """Or for C and C++ its target."""
    own: bool
    """Whether it is the user's own code."""
    start: int
    """From the start of the build."""
    wall_time: int
    """Until it ended."""
    cpu_time: int
    """With its children's."""
    peak_memory_bytes: int | None
    """Of its largest process."""
    slack: int | None
    """How much longer it could take without delaying the build."""
    features: tuple[str, ...]
    """Those that it was compiled with."""
    reason: str
    """Why it ran again. Empty if that is unknown."""
    needs: tuple[str, ...]
    """The steps that it waited for."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            name=row.get("name"),
            kind=row.get("kind"),
            package=row.get("package"),
            own=row.flag("own"),
            start=row.get("start"),
            wall_time=row.get("wall_time"),
            cpu_time=row.get("cpu_time"),
            peak_memory_bytes=row.get("peak_memory_bytes", optional=True),
            slack=row.get("slack", optional=True),
            features=row.names("features"),
            reason=row.get("reason"),
            needs=tuple(each.get("needs") for each in row.rows("needs", ["name"], ["step"])),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class PathStep:
    """A step on the critical path."""

    name: str
    """The step's."""
    time: int
    """Nanoseconds until the next can start."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            name=row.get("name"),
            time=row.get("time"),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Dependency:
    """A direct dependency, with what the build would save without it, in nanoseconds."""

    name: str
    """The package's."""
    location: str
    """Its line in a manifest."""
    cpu_saving: int
    """Of the build's CPU time."""
    wall_saving: int
    """Of the build's wall time."""
    features: tuple[str, ...]
    """Those that it was compiled with."""
    pulls_in: tuple[str, ...]
    """The packages that only it needs."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            name=row.get("name"),
            location=row.get("location"),
            cpu_saving=row.get("cpu_saving"),
            wall_saving=row.get("wall_saving"),
            features=row.names("features"),
            pulls_in=row.names("pulls_in"),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Header:
    """A header, with what an edit to it rebuilds. Its times are in nanoseconds."""

    name: str
    """Its path."""
    files: int
    """How many include it."""
    cpu_time: int
    """Of the rebuild."""
    wall_time: int | None
    """Of the rebuild, for the costliest headers."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            name=row.get("name"),
            files=row.get("files"),
            cpu_time=row.get("cpu_time"),
            wall_time=row.get("wall_time", optional=True),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """Why a build was slow. Its times are in nanoseconds."""

    wall_time: int
    """As recorded."""
    cpu_time: int
    """As recorded."""
    cpu_time_is_estimated: bool
    """Rather than measured."""
    cores: int
    """That the build had."""
    percent_cores_used: float | None
    """The CPU time, over all that those cores could have done."""
    has_items: bool
    """Whether the recording names functions, generics and derives."""
    critical_path_time: int
    """The least wall time with any number of cores."""
    replayed_wall_time: int
    """Of the unchanged build as perfkit simulates it. Compare a prediction with this."""
    predicted_cores: int
    """Those that were asked for, or else the build's."""
    predicted_wall_time: int
    """An estimate, for those cores and the changes that were asked for."""
    predicted_cpu_time: int
    """The same."""
    findings: tuple[Finding, ...]
    """The largest first."""
    steps: tuple[Step, ...]
    """All that ran."""
    fresh: tuple[str, ...]
    """The steps that were up to date."""
    critical_path: tuple[PathStep, ...]
    """In the order of the build."""
    dependencies: tuple[Dependency, ...]
    """Of a build of cargo's."""
    headers: tuple[Header, ...]
    """Of a build of C or C++."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            wall_time=row.get("wall_time"),
            cpu_time=row.get("cpu_time"),
            cpu_time_is_estimated=row.flag("cpu_time_is_estimated"),
            cores=row.get("cores"),
            percent_cores_used=row.get("percent_cores_used", optional=True),
            has_items=row.flag("has_items"),
            critical_path_time=row.get("critical_path_time"),
            replayed_wall_time=row.get("replayed_wall_time"),
            predicted_cores=row.get("predicted_cores"),
            predicted_wall_time=row.get("predicted_wall_time"),
            predicted_cpu_time=row.get("predicted_cpu_time"),
            findings=tuple(map(Finding._read, row.rows("findings", [], []))),
            steps=tuple(map(Step._read, row.rows("steps", [], []))),
            fresh=tuple(each.get("name") for each in row.rows("fresh", [], [])),
            critical_path=tuple(map(PathStep._read, row.rows("critical_path", [], []))),
            dependencies=tuple(map(Dependency._read, row.rows("dependencies", [], []))),
            headers=tuple(map(Header._read, row.rows("headers", [], []))),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Cause:
    """A function, crate or file that moved a series."""

    kind: str
    """ "function", "crate" or "file"."""
    name: str
    """Its name."""
    file: str
    """A function's source."""
    unit: str
    """Of its cost."""
    base: int | None
    """Missing for what is new."""
    change: int | None
    """Missing for what vanished."""
    difference: int
    """The change less the base."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            kind=row.get("kind"),
            name=row.get("cause"),
            file=row.get("file"),
            unit=row.get("unit"),
            base=row.get("base", optional=True),
            change=row.get("change", optional=True),
            difference=row.get("difference"),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Point:
    """A series' value at one commit."""

    commit: str
    """Its id."""
    time: int
    """The commit's, in seconds since 1970."""
    value: float
    """In the series' unit."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            commit=row.get("commit"),
            time=row.get("time"),
            value=row.get("value"),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class SeriesChange:
    """A step or a drift in a series."""

    name: str
    """The series'."""
    measure: str
    """The series'."""
    machine: str
    """The series'."""
    toolchain: str
    """The series'."""
    kind: ChangeKind
    """Which of the two it is."""
    commit: str
    """The likeliest one for a step, and the first of a drift."""
    base_commit: str
    """The last one before it."""
    last_commit: str
    """The last one that may have caused it."""
    one_commit: bool
    """Whether no other commit comes into question."""
    before: float
    """The level before it."""
    after: float
    """The level after it."""
    percent: float | None
    """Their difference, over the level before."""
    worse: bool
    """Rather than better."""
    causes: tuple[Cause, ...]
    """The largest first."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            name=row.get("name"),
            measure=row.get("measure"),
            machine=row.get("machine"),
            toolchain=row.get("toolchain"),
            kind=row.get("kind"),
            commit=row.get("commit"),
            base_commit=row.get("base_commit"),
            last_commit=row.get("last_commit"),
            one_commit=row.flag("one_commit"),
            before=row.get("before"),
            after=row.get("after"),
            percent=row.get("percent", optional=True),
            worse=row.flag("worse"),
            causes=tuple(map(Cause._read, row.rows("causes", ["name", "measure", "machine", "toolchain", "commit"], ["name", "measure", "machine", "toolchain", "commit"]))),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Series:
    """One measure of one benchmark over commits."""

    name: str
    """The benchmark's."""
    measure: str
    """Such as "Ir"."""
    machine: str
    """Where it was measured."""
    toolchain: str
    """With which tools."""
    unit: str
    """Of its values."""
    more_is_better: bool
    """Whether it gets worse by falling."""
    main: bool
    """Whether it is judged without being named."""
    points: tuple[Point, ...]
    """The oldest first."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            name=row.get("name"),
            measure=row.get("measure"),
            machine=row.get("machine"),
            toolchain=row.get("toolchain"),
            unit=row.get("unit"),
            more_is_better=row.flag("more_is_better"),
            main=row.flag("main"),
            points=tuple(map(Point._read, row.rows("points", ["name", "measure", "machine", "toolchain"], ["name", "measure", "machine", "toolchain"]))),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class HistoryData:
    """The results of one branch."""

    branch: str
    """Its name."""
    series: tuple[Series, ...]
    """All that were asked for."""
    changes: tuple[SeriesChange, ...]
    """The largest first."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            branch=row.get("branch"),
            series=tuple(map(Series._read, row.rows("series", [], []))),
            changes=tuple(map(SeriesChange._read, row.rows("changes", [], []))),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class SeriesComparison:
    """One series at a commit, against its base."""

    name: str
    """The benchmark's."""
    measure: str
    """Such as "Ir"."""
    machine: str
    """Where it was measured."""
    toolchain: str
    """With which tools."""
    unit: str
    """Of its values."""
    more_is_better: bool
    """Whether it gets worse by falling."""
    main: bool
    """Whether it is judged without being named."""
    base_commit: str
    """Whose value the base is."""
    base: float | None
    """Missing for what is new."""
    change: float | None
    """Missing for what vanished."""
    percent: float | None
    """Their difference, over the base."""
    margin: float | None
    """How far it moves by chance. Unknown for a short past."""
    trend: Trend
    """How it differs."""
    verdict: Verdict | None
    """Missing unless a gate limits it."""
    causes: tuple[Cause, ...]
    """The largest first."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            name=row.get("name"),
            measure=row.get("measure"),
            machine=row.get("machine"),
            toolchain=row.get("toolchain"),
            unit=row.get("unit"),
            more_is_better=row.flag("more_is_better"),
            main=row.flag("main"),
            base_commit=row.get("base_commit"),
            base=row.get("base", optional=True),
            change=row.get("change", optional=True),
            percent=row.get("percent", optional=True),
            margin=row.get("margin", optional=True),
            trend=row.get("trend"),
            verdict=row.get("verdict", optional=True),
            causes=tuple(map(Cause._read, row.rows("causes", ["name", "measure", "machine", "toolchain"], ["name", "measure", "machine", "toolchain"]))),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Baseline:
    """A commit whose results served as the base."""

    commit: str
    """Its id."""
    reason: str
    """Why it was chosen, in words."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            commit=row.get("commit"),
            reason=row.get("reason"),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class HistoryComparison:
    """What a check or a diff of a history found."""

    commit: str | None
    """The change's, if it is known."""
    verdict: Verdict | None
    """The worst of its gates, if it has any."""
    series: tuple[SeriesComparison, ...]
    """The worse ones first."""
    bases: tuple[Baseline, ...]
    """What they were compared with."""
    gates: tuple[Gate, ...]
    """One for each series that was judged."""

    @classmethod
    def _read(cls, row: Cursor) -> Self:
        return cls(
            commit=row.get("commit", optional=True),
            verdict=row.get("verdict", optional=True),
            series=tuple(map(SeriesComparison._read, row.rows("rows", [], []))),
            bases=tuple(map(Baseline._read, row.rows("bases", [], []))),
            gates=tuple(map(Gate._read, row.rows("gates", [], []))),
        )
