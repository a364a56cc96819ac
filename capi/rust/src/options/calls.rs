// Generated from capi/options.toml by `./dev generate`. Do not edit.

//! For each kind of call, the options that it reads.

use super::{For, Options, Reads, MONITOR, OUTPUT};
use perfkit_sys::*;

/// For any call that has no settings but progress and cancelling.
///
/// It takes [`on_progress`](Options::on_progress), [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum Monitor {}

impl Monitor {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Monitor> for Monitor {}
impl Reads<MONITOR> for Monitor {}

/// For reading profiles, saved summaries and counts, also from a store.
///
/// It takes [`recover`](Options::recover), [`limit`](Options::limit),
/// [`temporary_directory`](Options::temporary_directory), [`threads`](Options::threads),
/// [`on_progress`](Options::on_progress), [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum Load {}

impl Load {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Load> for Load {}
impl Reads<PERFKIT_OPTION_RECOVER> for Load {}
impl Reads<PERFKIT_OPTION_LIMITS> for Load {}
impl Reads<PERFKIT_OPTION_TEMPORARY_DIRECTORY> for Load {}
impl Reads<PERFKIT_OPTION_THREADS> for Load {}
impl Reads<MONITOR> for Load {}

/// For opening a file or a URL as a `Source`.
///
/// It takes [`recover`](Options::recover), [`limit`](Options::limit),
/// [`temporary_directory`](Options::temporary_directory), [`threads`](Options::threads),
/// [`store_from_environment`](Options::store_from_environment), [`endpoint`](Options::endpoint),
/// [`region`](Options::region), [`path_style`](Options::path_style),
/// [`access_key_id`](Options::access_key_id), [`secret_access_key`](Options::secret_access_key),
/// [`session_token`](Options::session_token), [`storage_class`](Options::storage_class),
/// [`part_bytes`](Options::part_bytes), [`ca_bundle`](Options::ca_bundle),
/// [`proxy`](Options::proxy), [`no_proxy`](Options::no_proxy),
/// [`network_timeout`](Options::network_timeout), [`attempts`](Options::attempts),
/// [`retry_delay`](Options::retry_delay), [`bearer_token`](Options::bearer_token),
/// [`anonymous`](Options::anonymous), [`on_progress`](Options::on_progress),
/// [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum Open {}

impl Open {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Open> for Open {}
impl Reads<PERFKIT_OPTION_RECOVER> for Open {}
impl Reads<PERFKIT_OPTION_LIMITS> for Open {}
impl Reads<PERFKIT_OPTION_TEMPORARY_DIRECTORY> for Open {}
impl Reads<PERFKIT_OPTION_THREADS> for Open {}
impl Reads<PERFKIT_OPTION_STORE_FROM_ENVIRONMENT> for Open {}
impl Reads<PERFKIT_OPTION_ENDPOINT> for Open {}
impl Reads<PERFKIT_OPTION_REGION> for Open {}
impl Reads<PERFKIT_OPTION_PATH_STYLE> for Open {}
impl Reads<PERFKIT_OPTION_ACCESS_KEY_ID> for Open {}
impl Reads<PERFKIT_OPTION_SECRET_ACCESS_KEY> for Open {}
impl Reads<PERFKIT_OPTION_SESSION_TOKEN> for Open {}
impl Reads<PERFKIT_OPTION_STORAGE_CLASS> for Open {}
impl Reads<PERFKIT_OPTION_PART_BYTES> for Open {}
impl Reads<PERFKIT_OPTION_CA_BUNDLE> for Open {}
impl Reads<PERFKIT_OPTION_PROXY> for Open {}
impl Reads<PERFKIT_OPTION_NO_PROXY> for Open {}
impl Reads<PERFKIT_OPTION_NETWORK_TIMEOUT_MS> for Open {}
impl Reads<PERFKIT_OPTION_ATTEMPTS> for Open {}
impl Reads<PERFKIT_OPTION_RETRY_DELAY_MS> for Open {}
impl Reads<PERFKIT_OPTION_BEARER_TOKEN> for Open {}
impl Reads<PERFKIT_OPTION_ANONYMOUS> for Open {}
impl Reads<MONITOR> for Open {}

/// For opening a store.
///
/// It takes [`store_from_environment`](Options::store_from_environment),
/// [`endpoint`](Options::endpoint), [`region`](Options::region),
/// [`path_style`](Options::path_style), [`access_key_id`](Options::access_key_id),
/// [`secret_access_key`](Options::secret_access_key), [`session_token`](Options::session_token),
/// [`storage_class`](Options::storage_class), [`part_bytes`](Options::part_bytes),
/// [`ca_bundle`](Options::ca_bundle), [`proxy`](Options::proxy), [`no_proxy`](Options::no_proxy),
/// [`network_timeout`](Options::network_timeout), [`attempts`](Options::attempts),
/// [`retry_delay`](Options::retry_delay), [`compress_local`](Options::compress_local),
/// [`public_read`](Options::public_read), [`bearer_token`](Options::bearer_token),
/// [`anonymous`](Options::anonymous).
#[derive(Clone, Copy, Debug)]
pub enum Store {}

impl Store {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Store> for Store {}
impl Reads<PERFKIT_OPTION_STORE_FROM_ENVIRONMENT> for Store {}
impl Reads<PERFKIT_OPTION_ENDPOINT> for Store {}
impl Reads<PERFKIT_OPTION_REGION> for Store {}
impl Reads<PERFKIT_OPTION_PATH_STYLE> for Store {}
impl Reads<PERFKIT_OPTION_ACCESS_KEY_ID> for Store {}
impl Reads<PERFKIT_OPTION_SECRET_ACCESS_KEY> for Store {}
impl Reads<PERFKIT_OPTION_SESSION_TOKEN> for Store {}
impl Reads<PERFKIT_OPTION_STORAGE_CLASS> for Store {}
impl Reads<PERFKIT_OPTION_PART_BYTES> for Store {}
impl Reads<PERFKIT_OPTION_CA_BUNDLE> for Store {}
impl Reads<PERFKIT_OPTION_PROXY> for Store {}
impl Reads<PERFKIT_OPTION_NO_PROXY> for Store {}
impl Reads<PERFKIT_OPTION_NETWORK_TIMEOUT_MS> for Store {}
impl Reads<PERFKIT_OPTION_ATTEMPTS> for Store {}
impl Reads<PERFKIT_OPTION_RETRY_DELAY_MS> for Store {}
impl Reads<PERFKIT_OPTION_COMPRESS_LOCAL> for Store {}
impl Reads<PERFKIT_OPTION_PUBLIC_READ> for Store {}
impl Reads<PERFKIT_OPTION_BEARER_TOKEN> for Store {}
impl Reads<PERFKIT_OPTION_ANONYMOUS> for Store {}

/// For making a `SummaryCache`.
///
/// It takes [`recover`](Options::recover), [`limit`](Options::limit),
/// [`temporary_directory`](Options::temporary_directory), [`threads`](Options::threads).
#[derive(Clone, Copy, Debug)]
pub enum Cache {}

impl Cache {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Cache> for Cache {}
impl Reads<PERFKIT_OPTION_RECOVER> for Cache {}
impl Reads<PERFKIT_OPTION_LIMITS> for Cache {}
impl Reads<PERFKIT_OPTION_TEMPORARY_DIRECTORY> for Cache {}
impl Reads<PERFKIT_OPTION_THREADS> for Cache {}

/// For printing a table or `Findings`.
///
/// It takes [`width`](Options::width), [`colour`](Options::colour).
#[derive(Clone, Copy, Debug)]
pub enum Print {}

impl Print {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Print> for Print {}
impl Reads<PERFKIT_OPTION_WIDTH> for Print {}
impl Reads<PERFKIT_OPTION_COLOUR> for Print {}

/// For a profile's events.
///
/// It takes [`thread_id`](Options::thread_id), [`nesting`](Options::nesting),
/// [`arguments`](Options::arguments), [`batch_rows`](Options::batch_rows),
/// [`on_progress`](Options::on_progress), [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum Events {}

impl Events {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Events> for Events {}
impl Reads<PERFKIT_OPTION_THREAD_ID> for Events {}
impl Reads<PERFKIT_OPTION_NESTING> for Events {}
impl Reads<PERFKIT_OPTION_ARGUMENTS> for Events {}
impl Reads<PERFKIT_OPTION_BATCH_ROWS> for Events {}
impl Reads<MONITOR> for Events {}

/// For making a summary.
///
/// It takes [`by`](Options::by), [`threads`](Options::threads), [`own`](Options::own),
/// [`crates`](Options::crates), [`on_progress`](Options::on_progress), [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum Summarize {}

impl Summarize {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Summarize> for Summarize {}
impl Reads<PERFKIT_OPTION_BY> for Summarize {}
impl Reads<PERFKIT_OPTION_THREADS> for Summarize {}
impl Reads<PERFKIT_OPTION_OWN> for Summarize {}
impl Reads<PERFKIT_OPTION_CRATES> for Summarize {}
impl Reads<MONITOR> for Summarize {}

/// For choosing a summary's rows.
///
/// It takes [`top`](Options::top), [`percent_above`](Options::percent_above),
/// [`by_cpu_time`](Options::by_cpu_time).
#[derive(Clone, Copy, Debug)]
pub enum Rows {}

impl Rows {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Rows> for Rows {}
impl Reads<PERFKIT_OPTION_TOP> for Rows {}
impl Reads<PERFKIT_OPTION_PERCENT_ABOVE> for Rows {}
impl Reads<PERFKIT_OPTION_BY_CPU_TIME> for Rows {}

/// For printing a summary.
///
/// It takes [`top`](Options::top), [`percent_above`](Options::percent_above),
/// [`by_cpu_time`](Options::by_cpu_time), [`width`](Options::width), [`colour`](Options::colour).
#[derive(Clone, Copy, Debug)]
pub enum PrintRows {}

impl PrintRows {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<PrintRows> for PrintRows {}
impl Reads<PERFKIT_OPTION_TOP> for PrintRows {}
impl Reads<PERFKIT_OPTION_PERCENT_ABOVE> for PrintRows {}
impl Reads<PERFKIT_OPTION_BY_CPU_TIME> for PrintRows {}
impl Reads<PERFKIT_OPTION_WIDTH> for PrintRows {}
impl Reads<PERFKIT_OPTION_COLOUR> for PrintRows {}

/// For a summary in the shape of rustc-perf's site.
///
/// It takes [`metric`](Options::metric).
#[derive(Clone, Copy, Debug)]
pub enum Site {}

impl Site {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Site> for Site {}
impl Reads<PERFKIT_OPTION_METRIC> for Site {}

/// For comparing two summaries.
///
/// It takes [`exclude`](Options::exclude), [`fail_above`](Options::fail_above),
/// [`top`](Options::top), [`by_cpu_time`](Options::by_cpu_time),
/// [`percent_gates`](Options::percent_gates), [`count_gates`](Options::count_gates),
/// [`require_verdict`](Options::require_verdict), [`removed`](Options::removed).
#[derive(Clone, Copy, Debug)]
pub enum Diff {}

impl Diff {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Diff> for Diff {}
impl Reads<PERFKIT_OPTION_EXCLUDE> for Diff {}
impl Reads<PERFKIT_OPTION_FAIL_ABOVE> for Diff {}
impl Reads<PERFKIT_OPTION_TOP> for Diff {}
impl Reads<PERFKIT_OPTION_BY_CPU_TIME> for Diff {}
impl Reads<PERFKIT_OPTION_PERCENT_GATES> for Diff {}
impl Reads<PERFKIT_OPTION_COUNT_GATES> for Diff {}
impl Reads<PERFKIT_OPTION_REQUIRE_VERDICT> for Diff {}
impl Reads<PERFKIT_OPTION_REMOVED> for Diff {}

/// For comparing two sets of profiles.
///
/// It takes [`by`](Options::by), [`threads`](Options::threads), [`exclude`](Options::exclude),
/// [`fail_above`](Options::fail_above), [`separate_runs`](Options::separate_runs),
/// [`own`](Options::own), [`crates`](Options::crates), [`top`](Options::top),
/// [`by_cpu_time`](Options::by_cpu_time), [`percent_gates`](Options::percent_gates),
/// [`count_gates`](Options::count_gates), [`require_verdict`](Options::require_verdict),
/// [`removed`](Options::removed), [`on_progress`](Options::on_progress),
/// [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum SetDiff {}

impl SetDiff {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<SetDiff> for SetDiff {}
impl Reads<PERFKIT_OPTION_BY> for SetDiff {}
impl Reads<PERFKIT_OPTION_THREADS> for SetDiff {}
impl Reads<PERFKIT_OPTION_EXCLUDE> for SetDiff {}
impl Reads<PERFKIT_OPTION_FAIL_ABOVE> for SetDiff {}
impl Reads<PERFKIT_OPTION_SEPARATE_RUNS> for SetDiff {}
impl Reads<PERFKIT_OPTION_OWN> for SetDiff {}
impl Reads<PERFKIT_OPTION_CRATES> for SetDiff {}
impl Reads<PERFKIT_OPTION_TOP> for SetDiff {}
impl Reads<PERFKIT_OPTION_BY_CPU_TIME> for SetDiff {}
impl Reads<PERFKIT_OPTION_PERCENT_GATES> for SetDiff {}
impl Reads<PERFKIT_OPTION_COUNT_GATES> for SetDiff {}
impl Reads<PERFKIT_OPTION_REQUIRE_VERDICT> for SetDiff {}
impl Reads<PERFKIT_OPTION_REMOVED> for SetDiff {}
impl Reads<MONITOR> for SetDiff {}

/// For medians and spreads over repeated runs.
///
/// It takes [`by`](Options::by), [`threads`](Options::threads),
/// [`separate_runs`](Options::separate_runs), [`own`](Options::own), [`crates`](Options::crates),
/// [`top`](Options::top), [`on_progress`](Options::on_progress), [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum Aggregate {}

impl Aggregate {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Aggregate> for Aggregate {}
impl Reads<PERFKIT_OPTION_BY> for Aggregate {}
impl Reads<PERFKIT_OPTION_THREADS> for Aggregate {}
impl Reads<PERFKIT_OPTION_SEPARATE_RUNS> for Aggregate {}
impl Reads<PERFKIT_OPTION_OWN> for Aggregate {}
impl Reads<PERFKIT_OPTION_CRATES> for Aggregate {}
impl Reads<PERFKIT_OPTION_TOP> for Aggregate {}
impl Reads<MONITOR> for Aggregate {}

/// For explaining a build.
///
/// It takes [`threads`](Options::threads), [`top`](Options::top), [`cores`](Options::cores),
/// [`what_if`](Options::what_if), [`without`](Options::without), [`touch`](Options::touch),
/// [`clean`](Options::clean), [`on_progress`](Options::on_progress), [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum Explain {}

impl Explain {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Explain> for Explain {}
impl Reads<PERFKIT_OPTION_THREADS> for Explain {}
impl Reads<PERFKIT_OPTION_TOP> for Explain {}
impl Reads<PERFKIT_OPTION_CORES> for Explain {}
impl Reads<PERFKIT_OPTION_WHAT_IF> for Explain {}
impl Reads<PERFKIT_OPTION_WITHOUT> for Explain {}
impl Reads<PERFKIT_OPTION_TOUCH> for Explain {}
impl Reads<PERFKIT_OPTION_CLEAN> for Explain {}
impl Reads<MONITOR> for Explain {}

/// For the call tree of a set of profiles.
///
/// It takes [`threads`](Options::threads), [`on_progress`](Options::on_progress),
/// [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum Tree {}

impl Tree {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Tree> for Tree {}
impl Reads<PERFKIT_OPTION_THREADS> for Tree {}
impl Reads<MONITOR> for Tree {}

/// For reading a call tree from files.
///
/// It takes [`recover`](Options::recover), [`limit`](Options::limit),
/// [`temporary_directory`](Options::temporary_directory), [`threads`](Options::threads),
/// [`event`](Options::event), [`max_nodes`](Options::max_nodes),
/// [`on_progress`](Options::on_progress), [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum ReadTree {}

impl ReadTree {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<ReadTree> for ReadTree {}
impl Reads<PERFKIT_OPTION_RECOVER> for ReadTree {}
impl Reads<PERFKIT_OPTION_LIMITS> for ReadTree {}
impl Reads<PERFKIT_OPTION_TEMPORARY_DIRECTORY> for ReadTree {}
impl Reads<PERFKIT_OPTION_THREADS> for ReadTree {}
impl Reads<PERFKIT_OPTION_EVENT> for ReadTree {}
impl Reads<PERFKIT_OPTION_MAX_NODES> for ReadTree {}
impl Reads<MONITOR> for ReadTree {}

/// For writing a trace.
///
/// It takes [`threads`](Options::threads), [`trace_format`](Options::trace_format),
/// [`minimum_duration`](Options::minimum_duration),
/// [`collapse_threads`](Options::collapse_threads), [`max_size`](Options::max_size),
/// [`on_progress`](Options::on_progress), [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum Trace {}

impl Trace {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Trace> for Trace {}
impl Reads<PERFKIT_OPTION_THREADS> for Trace {}
impl Reads<PERFKIT_OPTION_TRACE_FORMAT> for Trace {}
impl Reads<PERFKIT_OPTION_MINIMUM_DURATION> for Trace {}
impl Reads<PERFKIT_OPTION_COLLAPSE_THREADS> for Trace {}
impl Reads<PERFKIT_OPTION_MAX_SIZE> for Trace {}
impl Reads<MONITOR> for Trace {}

/// For writing folded stacks.
///
/// It takes [`max_stacks`](Options::max_stacks), [`on_progress`](Options::on_progress),
/// [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum Folded {}

impl Folded {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Folded> for Folded {}
impl Reads<PERFKIT_OPTION_MAX_STACKS> for Folded {}
impl Reads<MONITOR> for Folded {}

/// For drawing a flame graph.
///
/// It takes [`title`](Options::title), [`max_frames`](Options::max_frames),
/// [`on_progress`](Options::on_progress), [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum FlameGraph {}

impl FlameGraph {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<FlameGraph> for FlameGraph {}
impl Reads<PERFKIT_OPTION_TITLE> for FlameGraph {}
impl Reads<PERFKIT_OPTION_MAX_FRAMES> for FlameGraph {}
impl Reads<MONITOR> for FlameGraph {}

/// For drawing the schedule of code generation.
///
/// It takes [`title`](Options::title), [`force_width`](Options::force_width),
/// [`on_progress`](Options::on_progress), [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum Schedule {}

impl Schedule {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Schedule> for Schedule {}
impl Reads<PERFKIT_OPTION_TITLE> for Schedule {}
impl Reads<PERFKIT_OPTION_FORCE_WIDTH> for Schedule {}
impl Reads<MONITOR> for Schedule {}

/// For writing a build's report.
///
/// It takes [`threads`](Options::threads), [`title`](Options::title),
/// [`on_progress`](Options::on_progress), [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum Report {}

impl Report {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Report> for Report {}
impl Reads<PERFKIT_OPTION_THREADS> for Report {}
impl Reads<PERFKIT_OPTION_TITLE> for Report {}
impl Reads<MONITOR> for Report {}

/// For a view that a web server sends.
///
/// It takes [`title`](Options::title), [`query`](Options::query),
/// [`on_progress`](Options::on_progress), [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum View {}

impl View {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<View> for View {}
impl Reads<PERFKIT_OPTION_TITLE> for View {}
impl Reads<PERFKIT_OPTION_QUERY> for View {}
impl Reads<MONITOR> for View {}

/// For choosing the rows of simulated counts.
///
/// It takes [`top`](Options::top), [`event`](Options::event),
/// [`by_inclusive`](Options::by_inclusive).
#[derive(Clone, Copy, Debug)]
pub enum CostRows {}

impl CostRows {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<CostRows> for CostRows {}
impl Reads<PERFKIT_OPTION_TOP> for CostRows {}
impl Reads<PERFKIT_OPTION_EVENT> for CostRows {}
impl Reads<PERFKIT_OPTION_BY_INCLUSIVE> for CostRows {}

/// For printing simulated counts.
///
/// It takes [`top`](Options::top), [`event`](Options::event),
/// [`by_inclusive`](Options::by_inclusive), [`width`](Options::width), [`colour`](Options::colour).
#[derive(Clone, Copy, Debug)]
pub enum PrintCosts {}

impl PrintCosts {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<PrintCosts> for PrintCosts {}
impl Reads<PERFKIT_OPTION_TOP> for PrintCosts {}
impl Reads<PERFKIT_OPTION_EVENT> for PrintCosts {}
impl Reads<PERFKIT_OPTION_BY_INCLUSIVE> for PrintCosts {}
impl Reads<PERFKIT_OPTION_WIDTH> for PrintCosts {}
impl Reads<PERFKIT_OPTION_COLOUR> for PrintCosts {}

/// For the call tree of simulated counts.
///
/// It takes [`event`](Options::event), [`max_nodes`](Options::max_nodes).
#[derive(Clone, Copy, Debug)]
pub enum CostTree {}

impl CostTree {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<CostTree> for CostTree {}
impl Reads<PERFKIT_OPTION_EVENT> for CostTree {}
impl Reads<PERFKIT_OPTION_MAX_NODES> for CostTree {}

/// For comparing simulated counts.
///
/// It takes [`fail_above`](Options::fail_above), [`top`](Options::top), [`event`](Options::event),
/// [`by_inclusive`](Options::by_inclusive), [`percent_gates`](Options::percent_gates),
/// [`count_gates`](Options::count_gates), [`require_verdict`](Options::require_verdict),
/// [`removed`](Options::removed).
#[derive(Clone, Copy, Debug)]
pub enum CompareCosts {}

impl CompareCosts {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<CompareCosts> for CompareCosts {}
impl Reads<PERFKIT_OPTION_FAIL_ABOVE> for CompareCosts {}
impl Reads<PERFKIT_OPTION_TOP> for CompareCosts {}
impl Reads<PERFKIT_OPTION_EVENT> for CompareCosts {}
impl Reads<PERFKIT_OPTION_BY_INCLUSIVE> for CompareCosts {}
impl Reads<PERFKIT_OPTION_PERCENT_GATES> for CompareCosts {}
impl Reads<PERFKIT_OPTION_COUNT_GATES> for CompareCosts {}
impl Reads<PERFKIT_OPTION_REQUIRE_VERDICT> for CompareCosts {}
impl Reads<PERFKIT_OPTION_REMOVED> for CompareCosts {}

/// For recording a build.
///
/// It takes [`inherit_environment`](Options::inherit_environment), [`env`](Options::env),
/// [`working_directory`](Options::working_directory), [`timeout`](Options::timeout),
/// [`stdin`](Options::stdin), [`items`](Options::items), [`on_progress`](Options::on_progress),
/// [`cancel`](Options::cancel), [`on_output`](Options::on_output).
#[derive(Clone, Copy, Debug)]
pub enum Record {}

impl Record {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Record> for Record {}
impl Reads<PERFKIT_OPTION_INHERIT_ENVIRONMENT> for Record {}
impl Reads<PERFKIT_OPTION_ENVIRONMENT> for Record {}
impl Reads<PERFKIT_OPTION_WORKING_DIRECTORY> for Record {}
impl Reads<PERFKIT_OPTION_TIMEOUT_MS> for Record {}
impl Reads<PERFKIT_OPTION_STDIN> for Record {}
impl Reads<PERFKIT_OPTION_ITEMS> for Record {}
impl Reads<MONITOR> for Record {}
impl Reads<OUTPUT> for Record {}

/// For a run under Valgrind.
///
/// It takes [`recover`](Options::recover), [`limit`](Options::limit),
/// [`temporary_directory`](Options::temporary_directory), [`threads`](Options::threads),
/// [`inherit_environment`](Options::inherit_environment), [`env`](Options::env),
/// [`working_directory`](Options::working_directory), [`timeout`](Options::timeout),
/// [`stdin`](Options::stdin), [`shell_text`](Options::shell_text), [`valgrind`](Options::valgrind),
/// [`valgrind_tool`](Options::valgrind_tool), [`valgrind_preset`](Options::valgrind_preset),
/// [`valgrind_flags`](Options::valgrind_flags), [`regions`](Options::regions),
/// [`simulate_caches`](Options::simulate_caches), [`passed_variables`](Options::passed_variables),
/// [`extra_path`](Options::extra_path), [`skipped_children`](Options::skipped_children),
/// [`repeats`](Options::repeats), [`on_progress`](Options::on_progress),
/// [`cancel`](Options::cancel), [`on_output`](Options::on_output).
#[derive(Clone, Copy, Debug)]
pub enum Valgrind {}

impl Valgrind {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Valgrind> for Valgrind {}
impl Reads<PERFKIT_OPTION_RECOVER> for Valgrind {}
impl Reads<PERFKIT_OPTION_LIMITS> for Valgrind {}
impl Reads<PERFKIT_OPTION_TEMPORARY_DIRECTORY> for Valgrind {}
impl Reads<PERFKIT_OPTION_THREADS> for Valgrind {}
impl Reads<PERFKIT_OPTION_INHERIT_ENVIRONMENT> for Valgrind {}
impl Reads<PERFKIT_OPTION_ENVIRONMENT> for Valgrind {}
impl Reads<PERFKIT_OPTION_WORKING_DIRECTORY> for Valgrind {}
impl Reads<PERFKIT_OPTION_TIMEOUT_MS> for Valgrind {}
impl Reads<PERFKIT_OPTION_STDIN> for Valgrind {}
impl Reads<PERFKIT_OPTION_SHELL_TEXT> for Valgrind {}
impl Reads<PERFKIT_OPTION_VALGRIND> for Valgrind {}
impl Reads<PERFKIT_OPTION_VALGRIND_TOOL> for Valgrind {}
impl Reads<PERFKIT_OPTION_VALGRIND_PRESET> for Valgrind {}
impl Reads<PERFKIT_OPTION_VALGRIND_FLAGS> for Valgrind {}
impl Reads<PERFKIT_OPTION_REGIONS> for Valgrind {}
impl Reads<PERFKIT_OPTION_SIMULATE_CACHES> for Valgrind {}
impl Reads<PERFKIT_OPTION_PASSED_VARIABLES> for Valgrind {}
impl Reads<PERFKIT_OPTION_EXTRA_PATH> for Valgrind {}
impl Reads<PERFKIT_OPTION_SKIPPED_CHILDREN> for Valgrind {}
impl Reads<PERFKIT_OPTION_REPEATS> for Valgrind {}
impl Reads<MONITOR> for Valgrind {}
impl Reads<OUTPUT> for Valgrind {}

/// For merging training profiles.
///
/// It takes [`recover`](Options::recover), [`limit`](Options::limit),
/// [`temporary_directory`](Options::temporary_directory), [`threads`](Options::threads),
/// [`inherit_environment`](Options::inherit_environment), [`env`](Options::env),
/// [`working_directory`](Options::working_directory), [`timeout`](Options::timeout),
/// [`stdin`](Options::stdin), [`prefixes`](Options::prefixes), [`skip_bad`](Options::skip_bad),
/// [`delete_inputs`](Options::delete_inputs), [`native`](Options::native),
/// [`merge_tool`](Options::merge_tool), [`merge_arguments`](Options::merge_arguments),
/// [`compiler`](Options::compiler), [`training`](Options::training),
/// [`fold_above_bytes`](Options::fold_above_bytes), [`program`](Options::program),
/// [`llvm_bolt`](Options::llvm_bolt), [`on_progress`](Options::on_progress),
/// [`cancel`](Options::cancel), [`on_output`](Options::on_output).
#[derive(Clone, Copy, Debug)]
pub enum Merge {}

impl Merge {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Merge> for Merge {}
impl Reads<PERFKIT_OPTION_RECOVER> for Merge {}
impl Reads<PERFKIT_OPTION_LIMITS> for Merge {}
impl Reads<PERFKIT_OPTION_TEMPORARY_DIRECTORY> for Merge {}
impl Reads<PERFKIT_OPTION_THREADS> for Merge {}
impl Reads<PERFKIT_OPTION_INHERIT_ENVIRONMENT> for Merge {}
impl Reads<PERFKIT_OPTION_ENVIRONMENT> for Merge {}
impl Reads<PERFKIT_OPTION_WORKING_DIRECTORY> for Merge {}
impl Reads<PERFKIT_OPTION_TIMEOUT_MS> for Merge {}
impl Reads<PERFKIT_OPTION_STDIN> for Merge {}
impl Reads<PERFKIT_OPTION_PREFIXES> for Merge {}
impl Reads<PERFKIT_OPTION_SKIP_BAD> for Merge {}
impl Reads<PERFKIT_OPTION_DELETE_INPUTS> for Merge {}
impl Reads<PERFKIT_OPTION_NATIVE> for Merge {}
impl Reads<PERFKIT_OPTION_MERGE_TOOL> for Merge {}
impl Reads<PERFKIT_OPTION_MERGE_ARGUMENTS> for Merge {}
impl Reads<PERFKIT_OPTION_COMPILER> for Merge {}
impl Reads<PERFKIT_OPTION_TRAINING> for Merge {}
impl Reads<PERFKIT_OPTION_FOLD_ABOVE_BYTES> for Merge {}
impl Reads<PERFKIT_OPTION_PROGRAM> for Merge {}
impl Reads<PERFKIT_OPTION_LLVM_BOLT> for Merge {}
impl Reads<MONITOR> for Merge {}
impl Reads<OUTPUT> for Merge {}

/// For showing a training profile.
///
/// It takes [`recover`](Options::recover), [`limit`](Options::limit),
/// [`temporary_directory`](Options::temporary_directory), [`threads`](Options::threads),
/// [`top`](Options::top), [`inherit_environment`](Options::inherit_environment),
/// [`env`](Options::env), [`merge_tool`](Options::merge_tool), [`program`](Options::program),
/// [`on_progress`](Options::on_progress), [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum ShowPgo {}

impl ShowPgo {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<ShowPgo> for ShowPgo {}
impl Reads<PERFKIT_OPTION_RECOVER> for ShowPgo {}
impl Reads<PERFKIT_OPTION_LIMITS> for ShowPgo {}
impl Reads<PERFKIT_OPTION_TEMPORARY_DIRECTORY> for ShowPgo {}
impl Reads<PERFKIT_OPTION_THREADS> for ShowPgo {}
impl Reads<PERFKIT_OPTION_TOP> for ShowPgo {}
impl Reads<PERFKIT_OPTION_INHERIT_ENVIRONMENT> for ShowPgo {}
impl Reads<PERFKIT_OPTION_ENVIRONMENT> for ShowPgo {}
impl Reads<PERFKIT_OPTION_MERGE_TOOL> for ShowPgo {}
impl Reads<PERFKIT_OPTION_PROGRAM> for ShowPgo {}
impl Reads<MONITOR> for ShowPgo {}

/// For comparing two training profiles.
///
/// It takes [`recover`](Options::recover), [`limit`](Options::limit),
/// [`temporary_directory`](Options::temporary_directory), [`threads`](Options::threads),
/// [`top`](Options::top), [`inherit_environment`](Options::inherit_environment),
/// [`env`](Options::env), [`merge_tool`](Options::merge_tool), [`program`](Options::program),
/// [`max_stale`](Options::max_stale), [`on_progress`](Options::on_progress),
/// [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum ComparePgo {}

impl ComparePgo {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<ComparePgo> for ComparePgo {}
impl Reads<PERFKIT_OPTION_RECOVER> for ComparePgo {}
impl Reads<PERFKIT_OPTION_LIMITS> for ComparePgo {}
impl Reads<PERFKIT_OPTION_TEMPORARY_DIRECTORY> for ComparePgo {}
impl Reads<PERFKIT_OPTION_THREADS> for ComparePgo {}
impl Reads<PERFKIT_OPTION_TOP> for ComparePgo {}
impl Reads<PERFKIT_OPTION_INHERIT_ENVIRONMENT> for ComparePgo {}
impl Reads<PERFKIT_OPTION_ENVIRONMENT> for ComparePgo {}
impl Reads<PERFKIT_OPTION_MERGE_TOOL> for ComparePgo {}
impl Reads<PERFKIT_OPTION_PROGRAM> for ComparePgo {}
impl Reads<PERFKIT_OPTION_MAX_STALE> for ComparePgo {}
impl Reads<MONITOR> for ComparePgo {}

/// For running a recipe.
///
/// It takes [`recover`](Options::recover), [`limit`](Options::limit),
/// [`temporary_directory`](Options::temporary_directory), [`threads`](Options::threads),
/// [`store_from_environment`](Options::store_from_environment), [`endpoint`](Options::endpoint),
/// [`region`](Options::region), [`path_style`](Options::path_style),
/// [`access_key_id`](Options::access_key_id), [`secret_access_key`](Options::secret_access_key),
/// [`session_token`](Options::session_token), [`storage_class`](Options::storage_class),
/// [`part_bytes`](Options::part_bytes), [`ca_bundle`](Options::ca_bundle),
/// [`proxy`](Options::proxy), [`no_proxy`](Options::no_proxy),
/// [`network_timeout`](Options::network_timeout), [`attempts`](Options::attempts),
/// [`retry_delay`](Options::retry_delay), [`bearer_token`](Options::bearer_token),
/// [`anonymous`](Options::anonymous), [`inherit_environment`](Options::inherit_environment),
/// [`env`](Options::env), [`variable`](Options::variable), [`dry_run`](Options::dry_run),
/// [`restart`](Options::restart), [`log_groups`](Options::log_groups),
/// [`on_progress`](Options::on_progress), [`cancel`](Options::cancel),
/// [`on_output`](Options::on_output).
#[derive(Clone, Copy, Debug)]
pub enum Pipeline {}

impl Pipeline {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Pipeline> for Pipeline {}
impl Reads<PERFKIT_OPTION_RECOVER> for Pipeline {}
impl Reads<PERFKIT_OPTION_LIMITS> for Pipeline {}
impl Reads<PERFKIT_OPTION_TEMPORARY_DIRECTORY> for Pipeline {}
impl Reads<PERFKIT_OPTION_THREADS> for Pipeline {}
impl Reads<PERFKIT_OPTION_STORE_FROM_ENVIRONMENT> for Pipeline {}
impl Reads<PERFKIT_OPTION_ENDPOINT> for Pipeline {}
impl Reads<PERFKIT_OPTION_REGION> for Pipeline {}
impl Reads<PERFKIT_OPTION_PATH_STYLE> for Pipeline {}
impl Reads<PERFKIT_OPTION_ACCESS_KEY_ID> for Pipeline {}
impl Reads<PERFKIT_OPTION_SECRET_ACCESS_KEY> for Pipeline {}
impl Reads<PERFKIT_OPTION_SESSION_TOKEN> for Pipeline {}
impl Reads<PERFKIT_OPTION_STORAGE_CLASS> for Pipeline {}
impl Reads<PERFKIT_OPTION_PART_BYTES> for Pipeline {}
impl Reads<PERFKIT_OPTION_CA_BUNDLE> for Pipeline {}
impl Reads<PERFKIT_OPTION_PROXY> for Pipeline {}
impl Reads<PERFKIT_OPTION_NO_PROXY> for Pipeline {}
impl Reads<PERFKIT_OPTION_NETWORK_TIMEOUT_MS> for Pipeline {}
impl Reads<PERFKIT_OPTION_ATTEMPTS> for Pipeline {}
impl Reads<PERFKIT_OPTION_RETRY_DELAY_MS> for Pipeline {}
impl Reads<PERFKIT_OPTION_BEARER_TOKEN> for Pipeline {}
impl Reads<PERFKIT_OPTION_ANONYMOUS> for Pipeline {}
impl Reads<PERFKIT_OPTION_INHERIT_ENVIRONMENT> for Pipeline {}
impl Reads<PERFKIT_OPTION_ENVIRONMENT> for Pipeline {}
impl Reads<PERFKIT_OPTION_VARIABLES> for Pipeline {}
impl Reads<PERFKIT_OPTION_DRY_RUN> for Pipeline {}
impl Reads<PERFKIT_OPTION_RESTART> for Pipeline {}
impl Reads<PERFKIT_OPTION_LOG_GROUPS> for Pipeline {}
impl Reads<MONITOR> for Pipeline {}
impl Reads<OUTPUT> for Pipeline {}

/// For looking for compilers and tools.
///
/// It takes [`inherit_environment`](Options::inherit_environment), [`env`](Options::env),
/// [`on_progress`](Options::on_progress), [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum Doctor {}

impl Doctor {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<Doctor> for Doctor {}
impl Reads<PERFKIT_OPTION_INHERIT_ENVIRONMENT> for Doctor {}
impl Reads<PERFKIT_OPTION_ENVIRONMENT> for Doctor {}
impl Reads<MONITOR> for Doctor {}

/// For adding to a history.
///
/// It takes [`recover`](Options::recover), [`limit`](Options::limit),
/// [`temporary_directory`](Options::temporary_directory), [`threads`](Options::threads),
/// [`commit`](Options::commit), [`parents`](Options::parents), [`repository`](Options::repository),
/// [`name`](Options::name), [`machine`](Options::machine), [`toolchain`](Options::toolchain),
/// [`more_is_better`](Options::more_is_better), [`branch`](Options::branch),
/// [`time`](Options::time), [`on_progress`](Options::on_progress), [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum HistoryAdd {}

impl HistoryAdd {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<HistoryAdd> for HistoryAdd {}
impl Reads<PERFKIT_OPTION_RECOVER> for HistoryAdd {}
impl Reads<PERFKIT_OPTION_LIMITS> for HistoryAdd {}
impl Reads<PERFKIT_OPTION_TEMPORARY_DIRECTORY> for HistoryAdd {}
impl Reads<PERFKIT_OPTION_THREADS> for HistoryAdd {}
impl Reads<PERFKIT_OPTION_COMMIT> for HistoryAdd {}
impl Reads<PERFKIT_OPTION_PARENTS> for HistoryAdd {}
impl Reads<PERFKIT_OPTION_REPOSITORY> for HistoryAdd {}
impl Reads<PERFKIT_OPTION_NAME> for HistoryAdd {}
impl Reads<PERFKIT_OPTION_MACHINE> for HistoryAdd {}
impl Reads<PERFKIT_OPTION_TOOLCHAIN> for HistoryAdd {}
impl Reads<PERFKIT_OPTION_MORE_IS_BETTER> for HistoryAdd {}
impl Reads<PERFKIT_OPTION_BRANCH> for HistoryAdd {}
impl Reads<PERFKIT_OPTION_TIME> for HistoryAdd {}
impl Reads<MONITOR> for HistoryAdd {}

/// For checking results against a history.
///
/// It takes [`recover`](Options::recover), [`limit`](Options::limit),
/// [`temporary_directory`](Options::temporary_directory), [`threads`](Options::threads),
/// [`fail_above`](Options::fail_above), [`top`](Options::top),
/// [`percent_gates`](Options::percent_gates), [`count_gates`](Options::count_gates),
/// [`require_verdict`](Options::require_verdict), [`removed`](Options::removed),
/// [`commit`](Options::commit), [`parents`](Options::parents), [`repository`](Options::repository),
/// [`name`](Options::name), [`machine`](Options::machine), [`toolchain`](Options::toolchain),
/// [`more_is_better`](Options::more_is_better), [`base`](Options::base),
/// [`on_progress`](Options::on_progress), [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum HistoryCheck {}

impl HistoryCheck {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<HistoryCheck> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_RECOVER> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_LIMITS> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_TEMPORARY_DIRECTORY> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_THREADS> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_FAIL_ABOVE> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_TOP> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_PERCENT_GATES> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_COUNT_GATES> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_REQUIRE_VERDICT> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_REMOVED> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_COMMIT> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_PARENTS> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_REPOSITORY> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_NAME> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_MACHINE> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_TOOLCHAIN> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_MORE_IS_BETTER> for HistoryCheck {}
impl Reads<PERFKIT_OPTION_BASE> for HistoryCheck {}
impl Reads<MONITOR> for HistoryCheck {}

/// For comparing two commits of a history.
///
/// It takes [`recover`](Options::recover), [`limit`](Options::limit),
/// [`temporary_directory`](Options::temporary_directory), [`threads`](Options::threads),
/// [`top`](Options::top), [`on_progress`](Options::on_progress), [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum HistoryDiff {}

impl HistoryDiff {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<HistoryDiff> for HistoryDiff {}
impl Reads<PERFKIT_OPTION_RECOVER> for HistoryDiff {}
impl Reads<PERFKIT_OPTION_LIMITS> for HistoryDiff {}
impl Reads<PERFKIT_OPTION_TEMPORARY_DIRECTORY> for HistoryDiff {}
impl Reads<PERFKIT_OPTION_THREADS> for HistoryDiff {}
impl Reads<PERFKIT_OPTION_TOP> for HistoryDiff {}
impl Reads<MONITOR> for HistoryDiff {}

/// For showing a history.
///
/// It takes [`recover`](Options::recover), [`limit`](Options::limit),
/// [`temporary_directory`](Options::temporary_directory), [`threads`](Options::threads),
/// [`top`](Options::top), [`machine`](Options::machine), [`toolchain`](Options::toolchain),
/// [`branch`](Options::branch), [`series`](Options::series), [`measures`](Options::measures),
/// [`last`](Options::last), [`least_percent`](Options::least_percent),
/// [`explained`](Options::explained), [`on_progress`](Options::on_progress),
/// [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum HistoryShow {}

impl HistoryShow {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<HistoryShow> for HistoryShow {}
impl Reads<PERFKIT_OPTION_RECOVER> for HistoryShow {}
impl Reads<PERFKIT_OPTION_LIMITS> for HistoryShow {}
impl Reads<PERFKIT_OPTION_TEMPORARY_DIRECTORY> for HistoryShow {}
impl Reads<PERFKIT_OPTION_THREADS> for HistoryShow {}
impl Reads<PERFKIT_OPTION_TOP> for HistoryShow {}
impl Reads<PERFKIT_OPTION_MACHINE> for HistoryShow {}
impl Reads<PERFKIT_OPTION_TOOLCHAIN> for HistoryShow {}
impl Reads<PERFKIT_OPTION_BRANCH> for HistoryShow {}
impl Reads<PERFKIT_OPTION_SERIES> for HistoryShow {}
impl Reads<PERFKIT_OPTION_MEASURES> for HistoryShow {}
impl Reads<PERFKIT_OPTION_LAST> for HistoryShow {}
impl Reads<PERFKIT_OPTION_LEAST_PERCENT> for HistoryShow {}
impl Reads<PERFKIT_OPTION_EXPLAINED> for HistoryShow {}
impl Reads<MONITOR> for HistoryShow {}

/// For exporting a history.
///
/// It takes [`recover`](Options::recover), [`limit`](Options::limit),
/// [`temporary_directory`](Options::temporary_directory), [`threads`](Options::threads),
/// [`machine`](Options::machine), [`toolchain`](Options::toolchain), [`branch`](Options::branch),
/// [`series`](Options::series), [`measures`](Options::measures), [`last`](Options::last),
/// [`least_percent`](Options::least_percent), [`explained`](Options::explained),
/// [`export_format`](Options::export_format), [`on_progress`](Options::on_progress),
/// [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum HistoryExport {}

impl HistoryExport {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<HistoryExport> for HistoryExport {}
impl Reads<PERFKIT_OPTION_RECOVER> for HistoryExport {}
impl Reads<PERFKIT_OPTION_LIMITS> for HistoryExport {}
impl Reads<PERFKIT_OPTION_TEMPORARY_DIRECTORY> for HistoryExport {}
impl Reads<PERFKIT_OPTION_THREADS> for HistoryExport {}
impl Reads<PERFKIT_OPTION_MACHINE> for HistoryExport {}
impl Reads<PERFKIT_OPTION_TOOLCHAIN> for HistoryExport {}
impl Reads<PERFKIT_OPTION_BRANCH> for HistoryExport {}
impl Reads<PERFKIT_OPTION_SERIES> for HistoryExport {}
impl Reads<PERFKIT_OPTION_MEASURES> for HistoryExport {}
impl Reads<PERFKIT_OPTION_LAST> for HistoryExport {}
impl Reads<PERFKIT_OPTION_LEAST_PERCENT> for HistoryExport {}
impl Reads<PERFKIT_OPTION_EXPLAINED> for HistoryExport {}
impl Reads<PERFKIT_OPTION_EXPORT_FORMAT> for HistoryExport {}
impl Reads<MONITOR> for HistoryExport {}

/// For a history's page.
///
/// It takes [`recover`](Options::recover), [`limit`](Options::limit),
/// [`temporary_directory`](Options::temporary_directory), [`threads`](Options::threads),
/// [`title`](Options::title), [`machine`](Options::machine), [`toolchain`](Options::toolchain),
/// [`branch`](Options::branch), [`series`](Options::series), [`measures`](Options::measures),
/// [`last`](Options::last), [`least_percent`](Options::least_percent),
/// [`explained`](Options::explained), [`on_progress`](Options::on_progress),
/// [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum HistoryPage {}

impl HistoryPage {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<HistoryPage> for HistoryPage {}
impl Reads<PERFKIT_OPTION_RECOVER> for HistoryPage {}
impl Reads<PERFKIT_OPTION_LIMITS> for HistoryPage {}
impl Reads<PERFKIT_OPTION_TEMPORARY_DIRECTORY> for HistoryPage {}
impl Reads<PERFKIT_OPTION_THREADS> for HistoryPage {}
impl Reads<PERFKIT_OPTION_TITLE> for HistoryPage {}
impl Reads<PERFKIT_OPTION_MACHINE> for HistoryPage {}
impl Reads<PERFKIT_OPTION_TOOLCHAIN> for HistoryPage {}
impl Reads<PERFKIT_OPTION_BRANCH> for HistoryPage {}
impl Reads<PERFKIT_OPTION_SERIES> for HistoryPage {}
impl Reads<PERFKIT_OPTION_MEASURES> for HistoryPage {}
impl Reads<PERFKIT_OPTION_LAST> for HistoryPage {}
impl Reads<PERFKIT_OPTION_LEAST_PERCENT> for HistoryPage {}
impl Reads<PERFKIT_OPTION_EXPLAINED> for HistoryPage {}
impl Reads<MONITOR> for HistoryPage {}

/// For pruning a history.
///
/// It takes [`recover`](Options::recover), [`limit`](Options::limit),
/// [`temporary_directory`](Options::temporary_directory), [`threads`](Options::threads),
/// [`dry_run`](Options::dry_run), [`keep`](Options::keep), [`on_progress`](Options::on_progress),
/// [`cancel`](Options::cancel).
#[derive(Clone, Copy, Debug)]
pub enum HistoryPrune {}

impl HistoryPrune {
    /// The defaults.
    pub fn new() -> Options<Self> {
        Options::empty()
    }
}

impl For<HistoryPrune> for HistoryPrune {}
impl Reads<PERFKIT_OPTION_RECOVER> for HistoryPrune {}
impl Reads<PERFKIT_OPTION_LIMITS> for HistoryPrune {}
impl Reads<PERFKIT_OPTION_TEMPORARY_DIRECTORY> for HistoryPrune {}
impl Reads<PERFKIT_OPTION_THREADS> for HistoryPrune {}
impl Reads<PERFKIT_OPTION_DRY_RUN> for HistoryPrune {}
impl Reads<PERFKIT_OPTION_KEEP> for HistoryPrune {}
impl Reads<MONITOR> for HistoryPrune {}
