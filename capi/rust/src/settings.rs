//! One method of [`Options`] for each numbered setting of the library.

use crate::options::{
    Grouping, LogGroups, Options, TraceFormat, ValgrindPreset, ValgrindTool, Value,
};
use perfkit_sys::*;
use std::ffi::{OsStr, OsString};
use std::time::Duration;

macro_rules! setter {
    ($(#[$doc:meta])* $name:ident: $type:ty = $option:ident, $convert:expr) => {
        $(#[$doc])*
        pub fn $name(self, value: $type) -> Self {
            self.with($option, $convert(value))
        }
    };
    ($(#[$doc:meta])* $name:ident flag $option:ident) => {
        setter!($(#[$doc])* $name: bool = $option, Value::Flag);
    };
    ($(#[$doc:meta])* $name:ident integer $option:ident) => {
        setter!($(#[$doc])* $name: u64 = $option, Value::integer);
    };
    ($(#[$doc:meta])* $name:ident real $option:ident) => {
        setter!($(#[$doc])* $name: f64 = $option, Value::Real);
    };
    ($(#[$doc:meta])* $name:ident duration $option:ident) => {
        setter!($(#[$doc])* $name: Duration = $option, Value::milliseconds);
    };
    ($(#[$doc:meta])* $name:ident text $option:ident) => {
        setter!($(#[$doc])* $name: impl AsRef<OsStr> = $option, Value::text);
    };
    ($(#[$doc:meta])* $name:ident word $type:ident $option:ident) => {
        setter!($(#[$doc])* $name: $type = $option, |value: $type| Value::text(value.word()));
    };
    ($(#[$doc:meta])* $name:ident list $option:ident) => {
        setter!($(#[$doc])* $name: impl IntoIterator<Item = impl AsRef<OsStr>> = $option, Value::list);
    };
    ($(#[$doc:meta])* $name:ident pair $option:ident) => {
        $(#[$doc])*
        pub fn $name(self, name: &str, value: impl AsRef<OsStr>) -> Self {
            let mut assignment = OsString::from(format!("{name}="));
            assignment.push(value);
            self.with($option, Value::List(vec![assignment]))
        }
    };
}

macro_rules! settings {
    ($($(#[$doc:meta])* $name:ident: $($kind:ident)+ = $option:ident;)*) => {
        impl Options {
            $(setter!($(#[$doc])* $name $($kind)+ $option);)*
        }
    };
}

settings! {
    // Reading
    /// Keep what precedes broken framing.
    recover: flag = PERFKIT_OPTION_RECOVER;
    /// Raises or lowers a limit, such as `("unpacked_bytes", "1GiB")`.
    limit: pair = PERFKIT_OPTION_LIMITS;
    /// Where large inputs are unpacked.
    temporary_directory: text = PERFKIT_OPTION_TEMPORARY_DIRECTORY;

    // Analyses and their rows
    /// What a summary's rows are.
    by: word Grouping = PERFKIT_OPTION_BY;
    /// One per processor by default, and 8 for a store's batches.
    threads: integer = PERFKIT_OPTION_THREADS;
    /// A diff leaves out labels that hold any of these.
    exclude: list = PERFKIT_OPTION_EXCLUDE;
    /// A comparison trips if its total grew by more percent.
    fail_above: real = PERFKIT_OPTION_FAIL_ABOVE;
    /// For the site's JSON: what was measured for the run, in seconds.
    metric: real = PERFKIT_OPTION_METRIC;
    /// The most rows to keep.
    top: integer = PERFKIT_OPTION_TOP;
    /// A summary keeps the rows with this share or more.
    percent_above: real = PERFKIT_OPTION_PERCENT_ABOVE;
    /// Of simulated counts, such as "Ir". The first by default.
    event: text = PERFKIT_OPTION_EVENT;
    /// Orders functions by inclusive cost.
    by_inclusive: flag = PERFKIT_OPTION_BY_INCLUSIVE;
    /// Of the terminal that text is for.
    width: integer = PERFKIT_OPTION_WIDTH;
    /// Colours text.
    colour: flag = PERFKIT_OPTION_COLOUR;

    // Events
    /// Only this thread's events.
    thread_id: integer = PERFKIT_OPTION_THREAD_ID;
    /// The columns self_time, depth and parent. On by default.
    nesting: flag = PERFKIT_OPTION_NESTING;
    /// The column arguments. On by default.
    arguments: flag = PERFKIT_OPTION_ARGUMENTS;
    /// 65,536 by default.
    batch_rows: integer = PERFKIT_OPTION_BATCH_ROWS;

    // Views
    /// Of a page or a flame graph.
    title: text = PERFKIT_OPTION_TITLE;
    /// Chrome's by default.
    trace_format: word TraceFormat = PERFKIT_OPTION_TRACE_FORMAT;
    /// A trace's shortest interval, in microseconds.
    minimum_duration: integer = PERFKIT_OPTION_MINIMUM_DURATION;
    /// A trace reuses the lanes of finished threads.
    collapse_threads: flag = PERFKIT_OPTION_COLLAPSE_THREADS;
    /// Of a trace, in bytes.
    max_size: integer = PERFKIT_OPTION_MAX_SIZE;
    /// Of folded stacks.
    max_stacks: integer = PERFKIT_OPTION_MAX_STACKS;
    /// Of a flame graph. 40,000 by default.
    max_frames: integer = PERFKIT_OPTION_MAX_FRAMES;
    /// Of a tree from simulated counts. 20,000 by default.
    max_nodes: integer = PERFKIT_OPTION_MAX_NODES;
    /// A schedule's least length, in milliseconds.
    force_width: integer = PERFKIT_OPTION_FORCE_WIDTH;
    /// One setting of [`Profile::write_view`](crate::Profile::write_view).
    query: pair = PERFKIT_OPTION_QUERY;

    // Stores
    /// Starts from AWS's variables and files.
    store_from_environment: flag = PERFKIT_OPTION_STORE_FROM_ENVIRONMENT;
    /// A URL, in place of AWS or Google.
    endpoint: text = PERFKIT_OPTION_ENDPOINT;
    /// Of the bucket.
    region: text = PERFKIT_OPTION_REGION;
    /// Puts the bucket in the path. Chosen to fit by default.
    path_style: flag = PERFKIT_OPTION_PATH_STYLE;
    /// Requests are anonymous without a key.
    access_key_id: text = PERFKIT_OPTION_ACCESS_KEY_ID;
    /// Goes with the key's id.
    secret_access_key: text = PERFKIT_OPTION_SECRET_ACCESS_KEY;
    /// For a temporary key.
    session_token: text = PERFKIT_OPTION_SESSION_TOKEN;
    /// For `gs://`, an OAuth token instead of keys.
    bearer_token: text = PERFKIT_OPTION_BEARER_TOKEN;
    /// Takes no credentials from the environment, as for a public bucket.
    anonymous: flag = PERFKIT_OPTION_ANONYMOUS;
    /// Of what is stored.
    storage_class: text = PERFKIT_OPTION_STORAGE_CLASS;
    /// Of an upload in parts. 64 MiB by default.
    part_bytes: integer = PERFKIT_OPTION_PART_BYTES;
    /// A file of certificates to trust.
    ca_bundle: text = PERFKIT_OPTION_CA_BUNDLE;
    /// A URL.
    proxy: text = PERFKIT_OPTION_PROXY;
    /// Hosts to reach directly.
    no_proxy: text = PERFKIT_OPTION_NO_PROXY;
    /// 30 seconds by default.
    network_timeout: duration = PERFKIT_OPTION_NETWORK_TIMEOUT_MS;
    /// Per request. 4 by default.
    attempts: integer = PERFKIT_OPTION_ATTEMPTS;
    /// Half a second by default.
    retry_delay: duration = PERFKIT_OPTION_RETRY_DELAY_MS;
    /// Snappy-frames profiles in a folder too.
    compress_local: flag = PERFKIT_OPTION_COMPRESS_LOCAL;
    /// Lets anyone read what is stored.
    public_read: flag = PERFKIT_OPTION_PUBLIC_READ;

    // Programs
    /// Starts from this process's variables. On by default.
    inherit_environment: flag = PERFKIT_OPTION_INHERIT_ENVIRONMENT;
    /// Sets a variable.
    env: pair = PERFKIT_OPTION_ENVIRONMENT;
    /// Of a build, benchmark or training run.
    working_directory: text = PERFKIT_OPTION_WORKING_DIRECTORY;
    /// For a build, benchmark or training run.
    timeout: duration = PERFKIT_OPTION_TIMEOUT_MS;
    /// A file for a build, benchmark or training run to read.
    stdin: text = PERFKIT_OPTION_STDIN;
    /// Records what grouping by item or module needs.
    items: flag = PERFKIT_OPTION_ITEMS;

    // Valgrind
    /// For bash, in place of a command.
    shell_text: text = PERFKIT_OPTION_SHELL_TEXT;
    /// The program.
    valgrind: text = PERFKIT_OPTION_VALGRIND;
    /// Callgrind by default.
    valgrind_tool: word ValgrindTool = PERFKIT_OPTION_VALGRIND_TOOL;
    /// Repeatable by default.
    valgrind_preset: word ValgrindPreset = PERFKIT_OPTION_VALGRIND_PRESET;
    /// More flags.
    valgrind_flags: list = PERFKIT_OPTION_VALGRIND_FLAGS;
    /// Counts only between the marks of regions.h.
    regions: flag = PERFKIT_OPTION_REGIONS;
    /// On by default.
    simulate_caches: flag = PERFKIT_OPTION_SIMULATE_CACHES;
    /// Inherited names that the benchmark keeps.
    passed_variables: list = PERFKIT_OPTION_PASSED_VARIABLES;
    /// Folders in front of PATH.
    extra_path: list = PERFKIT_OPTION_EXTRA_PATH;
    /// Patterns of programs to run uncounted.
    skipped_children: list = PERFKIT_OPTION_SKIPPED_CHILDREN;
    /// How many runs to count.
    repeats: integer = PERFKIT_OPTION_REPEATS;
    /// Such as "1.5", "Cycles=1.5%" or "cgu_instructions=2".
    percent_gates: list = PERFKIT_OPTION_PERCENT_GATES;
    /// Such as "5000" or "Ir=5k".
    count_gates: list = PERFKIT_OPTION_COUNT_GATES;
    /// Fail the comparison if a gate is inconclusive.
    require_verdict: flag = PERFKIT_OPTION_REQUIRE_VERDICT;
    /// The crates or regions that the change removed, so that a gate does not miss them.
    removed: list = PERFKIT_OPTION_REMOVED;

    // Merges
    /// More inputs, by the start of their paths.
    prefixes: list = PERFKIT_OPTION_PREFIXES;
    /// Leaves out damaged inputs.
    skip_bad: flag = PERFKIT_OPTION_SKIP_BAD;
    /// Needs a path as the output.
    delete_inputs: flag = PERFKIT_OPTION_DELETE_INPUTS;
    /// On by default. Off leaves all summing to LLVM's tool.
    native: flag = PERFKIT_OPTION_NATIVE;
    /// llvm-profdata or merge-fdata. One that fits by default.
    merge_tool: text = PERFKIT_OPTION_MERGE_TOOL;
    /// For that tool.
    merge_arguments: list = PERFKIT_OPTION_MERGE_ARGUMENTS;
    /// The one that will read the result.
    compiler: text = PERFKIT_OPTION_COMPILER;
    /// A command to run first, summing as it goes.
    training: list = PERFKIT_OPTION_TRAINING;
    /// Of raw profiles, while training. 256 MiB by default.
    fold_above_bytes: integer = PERFKIT_OPTION_FOLD_ABOVE_BYTES;

    // Pipelines
    /// Sets a variable of the recipe.
    variable: pair = PERFKIT_OPTION_VARIABLES;
    /// Only plans, and the result prints the plan.
    dry_run: flag = PERFKIT_OPTION_DRY_RUN;
    /// Does not resume an unfinished run.
    restart: flag = PERFKIT_OPTION_RESTART;
    /// Folds the log for a CI service.
    log_groups: word LogGroups = PERFKIT_OPTION_LOG_GROUPS;
}
