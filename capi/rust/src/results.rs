// Generated from capi/results.toml by `./dev generate`. Do not edit.

//! What calls find, as plain values. With the feature `serde`, they can be serialized.

use crate::records::{Cursor, FromCell, Record};
use crate::{Cell, Result};
use std::fmt;

/// What a gate found, from best to worst.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Verdict {
    /// `passed`
    Passed,
    /// `inconclusive`
    Inconclusive,
    /// `tripped`
    Tripped,
}

impl FromCell for Verdict {
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        match cell {
            Cell::Text("passed") => Some(Self::Passed),
            Cell::Text("inconclusive") => Some(Self::Inconclusive),
            Cell::Text("tripped") => Some(Self::Tripped),
            _ => None,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Passed => "passed",
            Self::Inconclusive => "inconclusive",
            Self::Tripped => "tripped",
        })
    }
}

/// What a gate's limit is in.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum GateKind {
    /// `percent`
    Percent,
    /// `count`
    Count,
}

impl FromCell for GateKind {
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        match cell {
            Cell::Text("percent") => Some(Self::Percent),
            Cell::Text("count") => Some(Self::Count),
            _ => None,
        }
    }
}

impl fmt::Display for GateKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Percent => "percent",
            Self::Count => "count",
        })
    }
}

/// How a series differs from its base, beyond its noise.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Trend {
    /// `worse`
    Worse,
    /// `better`
    Better,
    /// `vanished`
    Vanished,
    /// `new`
    New,
    /// `same`
    Same,
}

impl FromCell for Trend {
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        match cell {
            Cell::Text("worse") => Some(Self::Worse),
            Cell::Text("better") => Some(Self::Better),
            Cell::Text("vanished") => Some(Self::Vanished),
            Cell::Text("new") => Some(Self::New),
            Cell::Text("same") => Some(Self::Same),
            _ => None,
        }
    }
}

impl fmt::Display for Trend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Worse => "worse",
            Self::Better => "better",
            Self::Vanished => "vanished",
            Self::New => "new",
            Self::Same => "same",
        })
    }
}

/// Whether a series moved at once, or over many commits.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum ChangeKind {
    /// `step`
    Step,
    /// `drift`
    Drift,
}

impl FromCell for ChangeKind {
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        match cell {
            Cell::Text("step") => Some(Self::Step),
            Cell::Text("drift") => Some(Self::Drift),
            _ => None,
        }
    }
}

impl fmt::Display for ChangeKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Step => "step",
            Self::Drift => "drift",
        })
    }
}

/// The verdict on one figure.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Gate {
    /// Such as "Ir" or "cpu_time".
    pub measure: String,
    /// The benchmark, region or series. Empty for the whole.
    pub region: String,
    /// What the gate found.
    pub verdict: Verdict,
    /// What the limit is in.
    pub kind: GateKind,
    /// How much worse the figure may get.
    pub limit: f64,
    /// The figure before.
    pub base: f64,
    /// The figure after.
    pub change: f64,
    /// The difference, over the base.
    pub percent: Option<f64>,
    /// How far the figure moves by chance.
    pub margin: Option<f64>,
    /// How many would settle an inconclusive gate.
    pub more_runs: Option<u64>,
    /// All this in a sentence.
    pub message: String,
}

#[rustfmt::skip]
impl Record for Gate {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            measure: row.get("measure")?,
            region: row.get("region")?,
            verdict: row.get("verdict")?,
            kind: row.get("kind")?,
            limit: row.get("limit")?,
            base: row.get("base")?,
            change: row.get("change")?,
            percent: row.get("percent")?,
            margin: row.get("margin")?,
            more_runs: row.get("more_runs")?,
            message: row.get("message")?,
        })
    }
}

/// A query or a stage that worked on an item.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Phase {
    /// Such as "typeck" or "LLVM".
    pub name: String,
    /// What it took.
    pub self_time: u64,
}

#[rustfmt::skip]
impl Record for Phase {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            name: row.get("phase")?,
            self_time: row.get("self_time")?,
        })
    }
}

/// A query, an item, a crate or whatever else a summary is by.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SummaryRow {
    /// Tells it from the other rows.
    pub label: String,
    /// With children.
    pub time: u64,
    /// Without children.
    pub self_time: u64,
    /// The part of the self time in which a thread did no work.
    pub waiting_time: u64,
    /// The rest of it, scaled to the measured CPU time. Missing for the row of all waiting.
    pub cpu_time: Option<u64>,
    /// How often it ran.
    pub invocation_count: u64,
    /// Of a query.
    pub number_of_cache_misses: u64,
    /// Of a query.
    pub number_of_cache_hits: u64,
    /// Waiting for another thread to finish the query.
    pub blocked_time: u64,
    /// Loading from the incremental cache.
    pub incremental_load_time: u64,
    /// Hashing for the incremental cache.
    pub incremental_hashing_time: u64,
    /// Of a generic item.
    pub instance_count: Option<u64>,
    /// The part of an item's self time that is its share of common work.
    pub estimated_time: Option<u64>,
    /// Of a macro or an own item, as people write it.
    pub name: Option<String>,
    /// Its file and line.
    pub location: Option<String>,
    /// An item's largest.
    pub phases: Vec<Phase>,
}

#[rustfmt::skip]
impl Record for SummaryRow {
    const TABLES: &[&str] = &["phases"];
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            label: row.get("label")?,
            time: row.get("time")?,
            self_time: row.get("self_time")?,
            waiting_time: row.get("waiting_time")?,
            cpu_time: row.get("cpu_time")?,
            invocation_count: row.get("invocation_count")?,
            number_of_cache_misses: row.get("number_of_cache_misses")?,
            number_of_cache_hits: row.get("number_of_cache_hits")?,
            blocked_time: row.get("blocked_time")?,
            incremental_load_time: row.get("incremental_load_time")?,
            incremental_hashing_time: row.get("incremental_hashing_time")?,
            instance_count: row.get("instance_count")?,
            estimated_time: row.get("estimated_time")?,
            name: row.get("name")?,
            location: row.get("location")?,
            phases: row.rows("phases", &["label"], &["label"])?.map(Record::read).collect::<Result<_>>()?,
        })
    }
}

/// A named part of the time.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Section {
    /// Such as "Frontend".
    pub name: String,
    /// Its time.
    pub value: u64,
}

#[rustfmt::skip]
impl Record for Section {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            name: row.get("name")?,
            value: row.get("value")?,
        })
    }
}

/// The size of something that the compiler made.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ArtifactSize {
    /// Such as "linked_artifact".
    pub label: String,
    /// In bytes, or a count for an estimate.
    pub value: u64,
}

#[rustfmt::skip]
impl Record for ArtifactSize {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            label: row.get("label")?,
            value: row.get("value")?,
        })
    }
}

/// One run of the compiler.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CrateRun {
    /// Tells it from the other runs.
    pub label: String,
    /// Of the crate, or for clang of the file.
    pub name: String,
    /// Empty if it is unknown.
    pub version: String,
    /// Such as "build script". Empty for a library.
    pub role: String,
    /// From its first event to its last.
    pub wall_time: u64,
    /// Summed over its threads.
    pub total_time: u64,
    /// With its linker's.
    pub cpu_time: u64,
    /// Whether it is the user's own code.
    pub own: bool,
}

#[rustfmt::skip]
impl Record for CrateRun {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            label: row.get("label")?,
            name: row.get("name")?,
            version: row.get("version")?,
            role: row.get("role")?,
            wall_time: row.get("wall_time")?,
            total_time: row.get("total_time")?,
            cpu_time: row.get("cpu_time")?,
            own: row.get("own")?,
        })
    }
}

/// Where the time went. Its times are in its unit.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SummaryData {
    /// "ns", or a counter's such as "instructions".
    pub unit: String,
    /// What the rows are, such as "label".
    pub by: String,
    /// "rustc" or "clang".
    pub compiler: String,
    /// Summed over threads, waiting included.
    pub total_time: u64,
    /// In which any compiler was running.
    pub wall_time: Option<u64>,
    /// Of the rows, and of the steps outside the compiler.
    pub cpu_time: Option<u64>,
    /// Rather than measured.
    pub cpu_time_is_estimated: bool,
    /// Of all profiles.
    pub event_count: Option<u64>,
    /// By self time.
    pub rows: Vec<SummaryRow>,
    /// The sum of the rows that were left out.
    pub remainder: Option<SummaryRow>,
    /// By macro, the cost of all uses of each.
    pub macros: Vec<Section>,
    /// The front end, the back end and the linker.
    pub sections: Vec<Section>,
    /// The steps that left no profile.
    pub outside_compiler: Vec<Section>,
    /// By label.
    pub artifact_sizes: Vec<ArtifactSize>,
    /// One for each profile.
    pub crates: Vec<CrateRun>,
}

#[rustfmt::skip]
impl Record for SummaryData {
    const TABLES: &[&str] = &["artifact_sizes", "crates", "macros", "outside_compiler", "phases", "remainder", "rows", "sections"];
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            unit: row.get("unit")?,
            by: row.get("by")?,
            compiler: row.get("compiler")?,
            total_time: row.get("total_time")?,
            wall_time: row.get("wall_time")?,
            cpu_time: row.get("cpu_time")?,
            cpu_time_is_estimated: row.get("cpu_time_is_estimated")?,
            event_count: row.get("event_count")?,
            rows: row.rows_less("rows", "remainder")?.map(Record::read).collect::<Result<_>>()?,
            remainder: row.optional_record("remainder", "")?,
            macros: row.rows("macros", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            sections: row.rows("sections", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            outside_compiler: row.rows("outside_compiler", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            artifact_sizes: row.rows("artifact_sizes", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            crates: row.rows("crates", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
        })
    }
}

/// A query, as rustc-perf's site serves it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SiteRow {
    /// The query's name.
    pub label: String,
    /// With children.
    pub time: u64,
    /// Without children.
    pub self_time: u64,
    /// Its share of the summed self time.
    pub percent_total_time: f64,
    /// How often it was computed.
    pub number_of_cache_misses: u64,
    /// How often its result was there already.
    pub number_of_cache_hits: u64,
    /// How often it ran.
    pub invocation_count: u64,
    /// Waiting for another thread to finish it.
    pub blocked_time: u64,
    /// Loading from the incremental cache.
    pub incremental_load_time: u64,
}

#[rustfmt::skip]
impl Record for SiteRow {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            label: row.get("label")?,
            time: row.get("time")?,
            self_time: row.get("self_time")?,
            percent_total_time: row.get("percent_total_time")?,
            number_of_cache_misses: row.get("number_of_cache_misses")?,
            number_of_cache_hits: row.get("number_of_cache_hits")?,
            invocation_count: row.get("invocation_count")?,
            blocked_time: row.get("blocked_time")?,
            incremental_load_time: row.get("incremental_load_time")?,
        })
    }
}

/// The size of an artifact, as rustc-perf's site serves it.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SiteArtifact {
    /// Such as "linked_artifact".
    pub label: String,
    /// Its size.
    pub bytes: u64,
}

#[rustfmt::skip]
impl Record for SiteArtifact {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            label: row.get("label")?,
            bytes: row.get("bytes")?,
        })
    }
}

/// A summary in the shape that rustc-perf's site serves.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SiteSummary {
    /// The sums. Their percentage is of the metric, or -100 without one.
    pub totals: SiteRow,
    /// By self time.
    pub query_data: Vec<SiteRow>,
    /// By label.
    pub artifact_sizes: Vec<SiteArtifact>,
}

#[rustfmt::skip]
impl Record for SiteSummary {
    const TABLES: &[&str] = &["artifact_sizes", "rows", "totals"];
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            totals: row.record("totals", "")?,
            query_data: row.rows("rows", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            artifact_sizes: row.rows("artifact_sizes", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
        })
    }
}

/// How a row's self time changed. With repeated runs, each side's is its median.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct RowChange {
    /// The row's.
    pub label: String,
    /// Missing for what is new.
    pub base: Option<u64>,
    /// Missing for what vanished.
    pub change: Option<u64>,
    /// The change less the base.
    pub difference: i64,
    /// That over the base.
    pub percent: Option<f64>,
    /// Known for repeated runs.
    pub within_noise: Option<bool>,
    /// How closely those fix the difference.
    pub margin: Option<f64>,
}

#[rustfmt::skip]
impl Record for RowChange {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            label: row.get("label")?,
            base: row.get("base")?,
            change: row.get("change")?,
            difference: row.get("difference")?,
            percent: row.get("percent")?,
            within_noise: row.get("within_noise")?,
            margin: row.get("margin")?,
        })
    }
}

/// How a time or a size changed. With repeated runs, each side's is its median.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Change {
    /// Of the total, the section, the artifact or the crate.
    pub name: String,
    /// Missing for what is new.
    pub base: Option<u64>,
    /// Missing for what vanished.
    pub change: Option<u64>,
    /// The change less the base.
    pub difference: i64,
    /// That over the base.
    pub percent: Option<f64>,
    /// Known for repeated runs.
    pub within_noise: Option<bool>,
    /// How closely those fix the difference.
    pub margin: Option<f64>,
}

#[rustfmt::skip]
impl Record for Change {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            name: row.get("name")?,
            base: row.get("base")?,
            change: row.get("change")?,
            difference: row.get("difference")?,
            percent: row.get("percent")?,
            within_noise: row.get("within_noise")?,
            margin: row.get("margin")?,
        })
    }
}

/// What changed between two summaries. Its times are in its unit.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Diff {
    /// "ns", or a counter's such as "instructions".
    pub unit: String,
    /// What the rows are, such as "label".
    pub by: String,
    /// How often the base was recorded.
    pub base_runs: u64,
    /// How often the change was.
    pub change_runs: u64,
    /// Summed over threads, waiting included.
    pub total_time: Change,
    /// In which any compiler was running.
    pub wall_time: Option<Change>,
    /// If it was measured in every run.
    pub cpu_time: Option<Change>,
    /// Those that moved most come first.
    pub rows: Vec<RowChange>,
    /// The sum of the rows that were left out.
    pub remainder: Option<RowChange>,
    /// The front end, the back end and the linker.
    pub sections: Vec<Change>,
    /// From most growth to most shrinkage.
    pub artifact_sizes: Vec<Change>,
    /// Empty unless a side has several.
    pub crates: Vec<Change>,
    /// The worst of its gates, if it has any.
    pub verdict: Option<Verdict>,
    /// Those that were asked for.
    pub gates: Vec<Gate>,
}

#[rustfmt::skip]
impl Record for Diff {
    const TABLES: &[&str] = &["artifact_sizes", "crates", "gates", "remainder", "sections", "self_times", "totals"];
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            unit: row.get("unit")?,
            by: row.get("by")?,
            base_runs: row.get("base_runs")?,
            change_runs: row.get("change_runs")?,
            total_time: row.record("totals", "total_time")?,
            wall_time: row.optional_record("totals", "wall_time")?,
            cpu_time: row.optional_record("totals", "cpu_time")?,
            rows: row.rows("self_times", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            remainder: row.optional_record("remainder", "")?,
            sections: row.rows("sections", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            artifact_sizes: row.rows("artifact_sizes", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            crates: row.rows("crates", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            verdict: row.get("verdict")?,
            gates: row.rows("gates", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
        })
    }
}

/// How a function's count changed.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct FunctionChange {
    /// Its name.
    pub function: String,
    /// Its source, which Valgrind calls "???" if it does not know it.
    pub file: String,
    /// Its program or library.
    pub object: String,
    /// The region in which it ran. Empty for a program that marks none.
    pub region: String,
    /// Missing for what is new.
    pub base: Option<u64>,
    /// Missing for what vanished.
    pub change: Option<u64>,
    /// The change less the base.
    pub difference: i64,
    /// That over the base.
    pub percent: Option<f64>,
}

#[rustfmt::skip]
impl Record for FunctionChange {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            function: row.get("function")?,
            file: row.get("file")?,
            object: row.get("object")?,
            region: row.get("region")?,
            base: row.get("base")?,
            change: row.get("change")?,
            difference: row.get("difference")?,
            percent: row.get("percent")?,
        })
    }
}

/// How the total of an event changed.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct EventChange {
    /// Missing in the totals over all regions. Empty for a program that marks none.
    pub region: Option<String>,
    /// Such as "Ir".
    pub event: String,
    /// Missing for a new region.
    pub base: Option<u64>,
    /// Missing for a region that vanished.
    pub change: Option<u64>,
    /// The change less the base.
    pub difference: i64,
    /// That over the base.
    pub percent: Option<f64>,
}

#[rustfmt::skip]
impl Record for EventChange {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            region: row.get("region")?,
            event: row.get("event")?,
            base: row.get("base")?,
            change: row.get("change")?,
            difference: row.get("difference")?,
            percent: row.get("percent")?,
        })
    }
}

/// What changed between two runs under Valgrind.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CostComparison {
    /// The one that the functions' counts are of, such as "Ir".
    pub event: String,
    /// Whether those counts take in what each function calls.
    pub by_inclusive: bool,
    /// Those that moved most come first.
    pub functions: Vec<FunctionChange>,
    /// Over the regions that both sides have.
    pub totals: Vec<EventChange>,
    /// For each region and event.
    pub regions: Vec<EventChange>,
    /// The worst of its gates, if it has any.
    pub verdict: Option<Verdict>,
    /// Those that were asked for.
    pub gates: Vec<Gate>,
}

#[rustfmt::skip]
impl Record for CostComparison {
    const TABLES: &[&str] = &["gates", "regions", "rows", "totals"];
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            event: row.get("event")?,
            by_inclusive: row.get("by_inclusive")?,
            functions: row.rows("rows", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            totals: row.rows("totals", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            regions: row.rows("regions", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            verdict: row.get("verdict")?,
            gates: row.rows("gates", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
        })
    }
}

/// Something to change in a build. Its savings are estimates, in nanoseconds.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Finding {
    /// Its kind, such as "unused_dependency".
    pub code: String,
    /// The crate, file or item that it is about.
    pub subject: String,
    /// The file and line to change. Empty if there is none.
    pub location: String,
    /// Of the build's CPU time.
    pub cpu_saving: u64,
    /// Of the build's wall time.
    pub wall_saving: u64,
    /// What is wrong, in a sentence.
    pub problem: String,
    /// What to do about it.
    pub advice: String,
}

#[rustfmt::skip]
impl Record for Finding {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            code: row.get("code")?,
            subject: row.get("subject")?,
            location: row.get("location")?,
            cpu_saving: row.get("cpu_saving")?,
            wall_saving: row.get("wall_saving")?,
            problem: row.get("problem")?,
            advice: row.get("advice")?,
        })
    }
}

/// One step of a build. Its times are in nanoseconds.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Step {
    /// Tells it from the other steps.
    pub name: String,
    /// What it does, such as "link".
    pub kind: String,
    /// Or for C and C++ its target.
    pub package: String,
    /// Whether it is the user's own code.
    pub own: bool,
    /// From the start of the build.
    pub start: u64,
    /// Until it ended.
    pub wall_time: u64,
    /// With its children's.
    pub cpu_time: u64,
    /// Of its largest process.
    pub peak_memory_bytes: Option<u64>,
    /// How much longer it could take without delaying the build.
    pub slack: Option<u64>,
    /// Those that it was compiled with.
    pub features: Vec<String>,
    /// Why it ran again. Empty if that is unknown.
    pub reason: String,
    /// The steps that it waited for.
    pub needs: Vec<String>,
}

#[rustfmt::skip]
impl Record for Step {
    const TABLES: &[&str] = &["needs"];
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            name: row.get("name")?,
            kind: row.get("kind")?,
            package: row.get("package")?,
            own: row.get("own")?,
            start: row.get("start")?,
            wall_time: row.get("wall_time")?,
            cpu_time: row.get("cpu_time")?,
            peak_memory_bytes: row.get("peak_memory_bytes")?,
            slack: row.get("slack")?,
            features: row.get("features")?,
            reason: row.get("reason")?,
            needs: row.rows("needs", &["name"], &["step"])?.map(|each| each.get("needs")).collect::<Result<_>>()?,
        })
    }
}

/// A step on the critical path.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct PathStep {
    /// The step's.
    pub name: String,
    /// Nanoseconds until the next can start.
    pub time: u64,
}

#[rustfmt::skip]
impl Record for PathStep {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            name: row.get("name")?,
            time: row.get("time")?,
        })
    }
}

/// A direct dependency, with what the build would save without it, in nanoseconds.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Dependency {
    /// The package's.
    pub name: String,
    /// Its line in a manifest.
    pub location: String,
    /// Of the build's CPU time.
    pub cpu_saving: u64,
    /// Of the build's wall time.
    pub wall_saving: u64,
    /// Those that it was compiled with.
    pub features: Vec<String>,
    /// The packages that only it needs.
    pub pulls_in: Vec<String>,
}

#[rustfmt::skip]
impl Record for Dependency {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            name: row.get("name")?,
            location: row.get("location")?,
            cpu_saving: row.get("cpu_saving")?,
            wall_saving: row.get("wall_saving")?,
            features: row.get("features")?,
            pulls_in: row.get("pulls_in")?,
        })
    }
}

/// A header, with what an edit to it rebuilds. Its times are in nanoseconds.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Header {
    /// Its path.
    pub name: String,
    /// How many include it.
    pub files: u64,
    /// Of the rebuild.
    pub cpu_time: u64,
    /// Of the rebuild, for the costliest headers.
    pub wall_time: Option<u64>,
}

#[rustfmt::skip]
impl Record for Header {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            name: row.get("name")?,
            files: row.get("files")?,
            cpu_time: row.get("cpu_time")?,
            wall_time: row.get("wall_time")?,
        })
    }
}

/// Why a build was slow. Its times are in nanoseconds.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Explanation {
    /// As recorded.
    pub wall_time: u64,
    /// As recorded.
    pub cpu_time: u64,
    /// Rather than measured.
    pub cpu_time_is_estimated: bool,
    /// That the build had.
    pub cores: u64,
    /// The CPU time, over all that those cores could have done.
    pub percent_cores_used: Option<f64>,
    /// Whether the recording names functions, generics and derives.
    pub has_items: bool,
    /// The least wall time with any number of cores.
    pub critical_path_time: u64,
    /// Of the unchanged build as perfkit simulates it. Compare a prediction with this.
    pub replayed_wall_time: u64,
    /// Those that were asked for, or else the build's.
    pub predicted_cores: u64,
    /// An estimate, for those cores and the changes that were asked for.
    pub predicted_wall_time: u64,
    /// The same.
    pub predicted_cpu_time: u64,
    /// The largest first.
    pub findings: Vec<Finding>,
    /// All that ran.
    pub steps: Vec<Step>,
    /// The steps that were up to date.
    pub fresh: Vec<String>,
    /// In the order of the build.
    pub critical_path: Vec<PathStep>,
    /// Of a build of cargo's.
    pub dependencies: Vec<Dependency>,
    /// Of a build of C or C++.
    pub headers: Vec<Header>,
}

#[rustfmt::skip]
impl Record for Explanation {
    const TABLES: &[&str] = &["critical_path", "dependencies", "findings", "fresh", "headers", "needs", "steps"];
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            wall_time: row.get("wall_time")?,
            cpu_time: row.get("cpu_time")?,
            cpu_time_is_estimated: row.get("cpu_time_is_estimated")?,
            cores: row.get("cores")?,
            percent_cores_used: row.get("percent_cores_used")?,
            has_items: row.get("has_items")?,
            critical_path_time: row.get("critical_path_time")?,
            replayed_wall_time: row.get("replayed_wall_time")?,
            predicted_cores: row.get("predicted_cores")?,
            predicted_wall_time: row.get("predicted_wall_time")?,
            predicted_cpu_time: row.get("predicted_cpu_time")?,
            findings: row.rows("findings", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            steps: row.rows("steps", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            fresh: row.rows("fresh", &[], &[])?.map(|each| each.get("name")).collect::<Result<_>>()?,
            critical_path: row.rows("critical_path", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            dependencies: row.rows("dependencies", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            headers: row.rows("headers", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
        })
    }
}

/// A function, crate or file that moved a series.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Cause {
    /// "function", "crate" or "file".
    pub kind: String,
    /// Its name.
    pub name: String,
    /// A function's source.
    pub file: String,
    /// Of its cost.
    pub unit: String,
    /// Missing for what is new.
    pub base: Option<u64>,
    /// Missing for what vanished.
    pub change: Option<u64>,
    /// The change less the base.
    pub difference: i64,
}

#[rustfmt::skip]
impl Record for Cause {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            kind: row.get("kind")?,
            name: row.get("cause")?,
            file: row.get("file")?,
            unit: row.get("unit")?,
            base: row.get("base")?,
            change: row.get("change")?,
            difference: row.get("difference")?,
        })
    }
}

/// A series' value at one commit.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Point {
    /// Its id.
    pub commit: String,
    /// The commit's, in seconds since 1970.
    pub time: u64,
    /// In the series' unit.
    pub value: f64,
}

#[rustfmt::skip]
impl Record for Point {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            commit: row.get("commit")?,
            time: row.get("time")?,
            value: row.get("value")?,
        })
    }
}

/// A step or a drift in a series.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SeriesChange {
    /// The series'.
    pub name: String,
    /// The series'.
    pub measure: String,
    /// The series'.
    pub machine: String,
    /// The series'.
    pub toolchain: String,
    /// Which of the two it is.
    pub kind: ChangeKind,
    /// The likeliest one for a step, and the first of a drift.
    pub commit: String,
    /// The last one before it.
    pub base_commit: String,
    /// The last one that may have caused it.
    pub last_commit: String,
    /// Whether no other commit comes into question.
    pub one_commit: bool,
    /// The level before it.
    pub before: f64,
    /// The level after it.
    pub after: f64,
    /// Their difference, over the level before.
    pub percent: Option<f64>,
    /// Rather than better.
    pub worse: bool,
    /// The largest first.
    pub causes: Vec<Cause>,
}

#[rustfmt::skip]
impl Record for SeriesChange {
    const TABLES: &[&str] = &["causes"];
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            name: row.get("name")?,
            measure: row.get("measure")?,
            machine: row.get("machine")?,
            toolchain: row.get("toolchain")?,
            kind: row.get("kind")?,
            commit: row.get("commit")?,
            base_commit: row.get("base_commit")?,
            last_commit: row.get("last_commit")?,
            one_commit: row.get("one_commit")?,
            before: row.get("before")?,
            after: row.get("after")?,
            percent: row.get("percent")?,
            worse: row.get("worse")?,
            causes: row.rows("causes", &["name", "measure", "machine", "toolchain", "commit"], &["name", "measure", "machine", "toolchain", "commit"])?.map(Record::read).collect::<Result<_>>()?,
        })
    }
}

/// One measure of one benchmark over commits.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Series {
    /// The benchmark's.
    pub name: String,
    /// Such as "Ir".
    pub measure: String,
    /// Where it was measured.
    pub machine: String,
    /// With which tools.
    pub toolchain: String,
    /// Of its values.
    pub unit: String,
    /// Whether it gets worse by falling.
    pub more_is_better: bool,
    /// Whether it is judged without being named.
    pub main: bool,
    /// The oldest first.
    pub points: Vec<Point>,
}

#[rustfmt::skip]
impl Record for Series {
    const TABLES: &[&str] = &["points"];
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            name: row.get("name")?,
            measure: row.get("measure")?,
            machine: row.get("machine")?,
            toolchain: row.get("toolchain")?,
            unit: row.get("unit")?,
            more_is_better: row.get("more_is_better")?,
            main: row.get("main")?,
            points: row.rows("points", &["name", "measure", "machine", "toolchain"], &["name", "measure", "machine", "toolchain"])?.map(Record::read).collect::<Result<_>>()?,
        })
    }
}

/// The results of one branch.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct HistoryData {
    /// Its name.
    pub branch: String,
    /// All that were asked for.
    pub series: Vec<Series>,
    /// The largest first.
    pub changes: Vec<SeriesChange>,
}

#[rustfmt::skip]
impl Record for HistoryData {
    const TABLES: &[&str] = &["causes", "changes", "points", "series"];
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            branch: row.get("branch")?,
            series: row.rows("series", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            changes: row.rows("changes", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
        })
    }
}

/// One series at a commit, against its base.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SeriesComparison {
    /// The benchmark's.
    pub name: String,
    /// Such as "Ir".
    pub measure: String,
    /// Where it was measured.
    pub machine: String,
    /// With which tools.
    pub toolchain: String,
    /// Of its values.
    pub unit: String,
    /// Whether it gets worse by falling.
    pub more_is_better: bool,
    /// Whether it is judged without being named.
    pub main: bool,
    /// Whose value the base is.
    pub base_commit: String,
    /// Missing for what is new.
    pub base: Option<f64>,
    /// Missing for what vanished.
    pub change: Option<f64>,
    /// Their difference, over the base.
    pub percent: Option<f64>,
    /// How far it moves by chance. Unknown for a short past.
    pub margin: Option<f64>,
    /// How it differs.
    pub trend: Trend,
    /// Missing unless a gate limits it.
    pub verdict: Option<Verdict>,
    /// The largest first.
    pub causes: Vec<Cause>,
}

#[rustfmt::skip]
impl Record for SeriesComparison {
    const TABLES: &[&str] = &["causes"];
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            name: row.get("name")?,
            measure: row.get("measure")?,
            machine: row.get("machine")?,
            toolchain: row.get("toolchain")?,
            unit: row.get("unit")?,
            more_is_better: row.get("more_is_better")?,
            main: row.get("main")?,
            base_commit: row.get("base_commit")?,
            base: row.get("base")?,
            change: row.get("change")?,
            percent: row.get("percent")?,
            margin: row.get("margin")?,
            trend: row.get("trend")?,
            verdict: row.get("verdict")?,
            causes: row.rows("causes", &["name", "measure", "machine", "toolchain"], &["name", "measure", "machine", "toolchain"])?.map(Record::read).collect::<Result<_>>()?,
        })
    }
}

/// A commit whose results served as the base.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Baseline {
    /// Its id.
    pub commit: String,
    /// Why it was chosen, in words.
    pub reason: String,
}

#[rustfmt::skip]
impl Record for Baseline {
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            commit: row.get("commit")?,
            reason: row.get("reason")?,
        })
    }
}

/// What a check or a diff of a history found.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct HistoryComparison {
    /// The change's, if it is known.
    pub commit: Option<String>,
    /// The worst of its gates, if it has any.
    pub verdict: Option<Verdict>,
    /// The worse ones first.
    pub series: Vec<SeriesComparison>,
    /// What they were compared with.
    pub bases: Vec<Baseline>,
    /// One for each series that was judged.
    pub gates: Vec<Gate>,
}

#[rustfmt::skip]
impl Record for HistoryComparison {
    const TABLES: &[&str] = &["bases", "causes", "gates", "rows"];
    fn read(row: Cursor<'_>) -> Result<Self> {
        Ok(Self {
            commit: row.get("commit")?,
            verdict: row.get("verdict")?,
            series: row.rows("rows", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            bases: row.rows("bases", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
            gates: row.rows("gates", &[], &[])?.map(Record::read).collect::<Result<_>>()?,
        })
    }
}
