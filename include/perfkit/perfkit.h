/* The C ABI of perfkit: libperfkit-c.so.1. docs/c-abi.md has a tour, and what is promised.
 *
 * Errors. A call that can fail returns a status, and takes `error` last. Unless `error` is null,
 * *error becomes null on success, and otherwise a new error for the caller to free (or null, if
 * memory ran out). Results go to out-parameters, which a failure sets to null or zero. A null or
 * wrong argument is PERFKIT_INVALID_ARGUMENT; a call that returns no status gives 0 or "" for one.
 * Damage that did not stop a call is a row in the result's table "diagnostics".
 *
 * Handles. The caller frees each handle that it gets, once and in any order: a handle keeps alive
 * whatever it reads. Every _free accepts null. Any number of threads may use a handle through a
 * const pointer, but a call that takes it without const must have it to itself.
 *
 * Strings. Arguments end in a NUL, and are copied. Paths are the system's bytes, and other text is
 * UTF-8. A string that is handed out ends in a NUL and lasts as long as its handle; its length goes
 * to `length` unless that is null. In tables, invalid UTF-8 has become U+FFFD.
 *
 * Options. `options` may always be null, for the defaults. Each call names in [brackets] the groups
 * of settings that it reads and ignores the others, so one options handle can serve many calls.
 *
 * Callbacks. They run on the caller's thread with no lock held, unless they say otherwise, and must
 * return: no exception, no longjmp. A `destroy` may be null. Otherwise it is called with `context`
 * exactly once, on any thread, when nothing needs the context any more, even if the call that took
 * it failed.
 *
 * The library never prints, exits, installs a signal handler or changes the environment.
 */
#ifndef PERFKIT_PERFKIT_H_
#define PERFKIT_PERFKIT_H_

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*,performance-enum-size): this is C. */

typedef struct perfkit_cache perfkit_cache;
typedef struct perfkit_costs perfkit_costs;
typedef struct perfkit_error perfkit_error;
typedef struct perfkit_events perfkit_events;
typedef struct perfkit_id perfkit_id;
typedef struct perfkit_listing perfkit_listing;
typedef struct perfkit_options perfkit_options;
typedef struct perfkit_profile perfkit_profile;
typedef struct perfkit_result perfkit_result;
typedef struct perfkit_set perfkit_set;
typedef struct perfkit_sink perfkit_sink;
typedef struct perfkit_source perfkit_source;
typedef struct perfkit_store perfkit_store;
typedef struct perfkit_summary perfkit_summary;
typedef struct perfkit_table perfkit_table;
typedef struct perfkit_token perfkit_token;
typedef struct perfkit_tree perfkit_tree;

/* Of the Arrow C stream interface. Arrow's abi.h defines it, and so does perfkit/arrow_abi.h. */
struct ArrowArrayStream;

typedef void (*perfkit_destroy_fn)(void* context);

/* ---- The library ---------------------------------------------------------------------------- */

/* Of the library that is loaded, such as "0.1.0". */
const char* perfkit_version(void);

/* 1 if this build has the part, else 0: "network" for remote stores, "drivers" for the calls that
 * run programs, and "clang_traces". Every function is there in every build. */
int32_t perfkit_has_feature(const char* name);

/* ---- Errors --------------------------------------------------------------------------------- */

/* Treat a status that you do not know as PERFKIT_FAILED. */
typedef int32_t perfkit_status;
enum {
  PERFKIT_OK = 0,
  PERFKIT_FAILED = 1, /* For a reason that has no status of its own. */
  PERFKIT_INVALID_ARGUMENT = 2,
  PERFKIT_NOT_FOUND = 3,
  PERFKIT_DATA_LOSS = 4,           /* An input is damaged, cut off or of another format. */
  PERFKIT_FAILED_PRECONDITION = 5, /* The input is sound, but the job cannot be done with it. */
  PERFKIT_RESOURCE_EXHAUSTED = 6,  /* An input is past a limit, or the disk is full. */
  PERFKIT_CANCELLED = 7,
  PERFKIT_PERMISSION_DENIED = 8,
  PERFKIT_UNAVAILABLE = 9, /* Trying again later may work. */
  PERFKIT_TIMED_OUT = 10,
  PERFKIT_NOT_BUILT_IN = 11, /* See perfkit_has_feature. */
  PERFKIT_OUT_OF_MEMORY = 12
};

/* For a store's callbacks to fail with. Null if memory ran out. */
perfkit_error* perfkit_error_new(perfkit_status status, const char* message);
void perfkit_error_free(perfkit_error* error);

perfkit_status perfkit_error_status(const perfkit_error* error);
/* For people. It quotes paths and arguments as they are, so decode it leniently. */
const char* perfkit_error_message(const perfkit_error* error, size_t* length);
/* The input that is at fault, or "", and the place in it, or -1. Lines count from 1. */
const char* perfkit_error_path(const perfkit_error* error, size_t* length);
int64_t perfkit_error_offset(const perfkit_error* error);
int64_t perfkit_error_line(const perfkit_error* error);
/* Why a run under Valgrind failed, or "": "no_valgrind", "valgrind_failed", "benchmark_exited",
 * "benchmark_killed", "timed_out", "cut_off" or "all_zero". The number is the benchmark's exit code
 * or signal, and otherwise 0. */
const char* perfkit_error_reason(const perfkit_error* error, size_t* length);
int32_t perfkit_error_reason_number(const perfkit_error* error);

/* An error's remedies are the options that its message names, in that order from index 0: what the
 * caller can change to get past it. The form is how the message refers to one. Treat a form that
 * you do not know as PERFKIT_REMEDY_NAME. */
enum {
  PERFKIT_REMEDY_NONE = 0,       /* The index is past the last. */
  PERFKIT_REMEDY_ADVICE = 1,     /* With a verb: "set PERFKIT_OPTION_BY = item". */
  PERFKIT_REMEDY_SETTING = 2,    /* The same without the verb. */
  PERFKIT_REMEDY_NAME = 3,       /* The option alone. */
  PERFKIT_REMEDY_TURNED_OFF = 4, /* A flag that should be on, as it is now. */
  PERFKIT_REMEDY_OPEN_AS_SET = 5 /* No option, and no words in C: only a set reads this input. */
};
int32_t perfkit_error_remedy_form(const perfkit_error* error, size_t index);
/* A PERFKIT_OPTION_ constant, or 0. */
int32_t perfkit_error_remedy_option(const perfkit_error* error, size_t index);
/* Such as "item", "false", or "unpacked_bytes=N", where capitals stand for the caller's own value.
 * "" if it is the caller's to choose, or a flag to turn on. */
const char* perfkit_error_remedy_value(const perfkit_error* error, size_t index, size_t* length);
/* For a binding that words remedies itself: the part of the message before that remedy, or at the
 * index past the last, the rest. A wrong call's message lacks the name of the C function here. */
const char* perfkit_error_prose(const perfkit_error* error, size_t index, size_t* length);

/* ---- Cancellation --------------------------------------------------------------------------- */

/* A cancelled call returns PERFKIT_CANCELLED, reaps its children and leaves no partial file. A
 * cancelled token stays cancelled. */
perfkit_status perfkit_token_new(perfkit_token** token, perfkit_error** error);
void perfkit_token_free(perfkit_token* token);
/* One atomic store: safe from any thread, and from a signal handler. */
void perfkit_token_cancel(const perfkit_token* token);

/* ---- Options -------------------------------------------------------------------------------- */

/* Each setting has one type, and so one setter. Integers are never negative, text includes paths,
 * and a list grows by one text per call. Unless a default is named, it is 0, off or empty. The C++
 * headers and the manual say more about each. */
enum {
  /* Generated from capi/options.toml by `./dev generate`. Do not edit. */

  /* [read], and PERFKIT_OPTION_THREADS */

  /* flag: Keeps what precedes broken framing. */
  PERFKIT_OPTION_RECOVER = 100,
  /* list of "NAME=VALUE": Raises or lowers a limit, such as unpacked_bytes to "1GiB". */
  PERFKIT_OPTION_LIMITS = 101,
  /* text: Where large inputs are unpacked. "/tmp" by default. */
  PERFKIT_OPTION_TEMPORARY_DIRECTORY = 102,

  /* [analysis] */

  /* text ("label", "item", "module", "crate", "thread", "macro", "generic", "header",
   * "template", "file"): What a summary's rows are. Labels by default. */
  PERFKIT_OPTION_BY = 200,
  /* integer: By default or for 0, one per processor, and 8 for a store's batches. */
  PERFKIT_OPTION_THREADS = 201,
  /* list: A diff leaves out labels that hold any of these. */
  PERFKIT_OPTION_EXCLUDE = 202,
  /* real: A gate: a comparison trips if its main measure grew by more percent. */
  PERFKIT_OPTION_FAIL_ABOVE = 203,
  /* real: For the site's JSON: what the caller measured for the run, in seconds. */
  PERFKIT_OPTION_METRIC = 204,
  /* flag: Each input of a set is a run or a folder of runs, as for the command's diff and
   * aggregate. */
  PERFKIT_OPTION_SEPARATE_RUNS = 205,
  /* flag: A summary takes only the user's own crates. */
  PERFKIT_OPTION_OWN = 206,
  /* list: A summary takes only these crates or packages. */
  PERFKIT_OPTION_CRATES = 207,

  /* [rows] */

  /* integer: The most rows to keep. 0 is all. */
  PERFKIT_OPTION_TOP = 300,
  /* real: A summary keeps the rows with this share or more. */
  PERFKIT_OPTION_PERCENT_ABOVE = 301,
  /* text: Of simulated counts, such as "Ir". The first by default. */
  PERFKIT_OPTION_EVENT = 302,
  /* flag: Orders functions by inclusive cost. */
  PERFKIT_OPTION_BY_INCLUSIVE = 303,
  /* flag: Ranks and cuts rows by CPU time, as the command does for people. */
  PERFKIT_OPTION_BY_CPU_TIME = 304,

  /* [print] */

  /* integer: Of the terminal that text is for. 0 is no limit. */
  PERFKIT_OPTION_WIDTH = 400,
  /* flag: Colours text. */
  PERFKIT_OPTION_COLOUR = 401,

  /* [events] */

  /* integer: Only this thread's events. All by default. */
  PERFKIT_OPTION_THREAD_ID = 500,
  /* flag: The columns self_time, depth and parent. On by default. */
  PERFKIT_OPTION_NESTING = 501,
  /* flag: The column arguments. On by default. */
  PERFKIT_OPTION_ARGUMENTS = 502,
  /* integer: 65,536 by default. */
  PERFKIT_OPTION_BATCH_ROWS = 503,

  /* [view] */

  /* text: Of a page or a flame graph. */
  PERFKIT_OPTION_TITLE = 600,
  /* text ("chrome", "perfetto"): Chrome's by default. */
  PERFKIT_OPTION_TRACE_FORMAT = 601,
  /* integer: A trace's shortest interval, in microseconds. */
  PERFKIT_OPTION_MINIMUM_DURATION = 602,
  /* flag: A trace reuses the lanes of finished threads. */
  PERFKIT_OPTION_COLLAPSE_THREADS = 603,
  /* integer: Of a trace, in bytes. No limit by default. */
  PERFKIT_OPTION_MAX_SIZE = 604,
  /* integer: Of folded stacks. No limit by default. */
  PERFKIT_OPTION_MAX_STACKS = 605,
  /* integer: Of a flame graph. 40,000 by default. */
  PERFKIT_OPTION_MAX_FRAMES = 606,
  /* integer: Of a tree from simulated counts. 20,000 by default. */
  PERFKIT_OPTION_MAX_NODES = 607,
  /* integer: A schedule's least length, in milliseconds. */
  PERFKIT_OPTION_FORCE_WIDTH = 608,
  /* list of "NAME=VALUE": A setting of a profile's `write_view`, which is `perfkit_render_view`
   * in C. */
  PERFKIT_OPTION_QUERY = 609,

  /* [store] */

  /* flag: Starts from AWS's variables and files. */
  PERFKIT_OPTION_STORE_FROM_ENVIRONMENT = 700,
  /* text: A URL, in place of AWS or Google. */
  PERFKIT_OPTION_ENDPOINT = 701,
  /* text: Of the bucket. */
  PERFKIT_OPTION_REGION = 702,
  /* flag: Puts the bucket in the path. Chosen to fit by default. */
  PERFKIT_OPTION_PATH_STYLE = 703,
  /* text: Requests are anonymous without a key. */
  PERFKIT_OPTION_ACCESS_KEY_ID = 704,
  /* text: Goes with the key's id. */
  PERFKIT_OPTION_SECRET_ACCESS_KEY = 705,
  /* text: For a temporary key. */
  PERFKIT_OPTION_SESSION_TOKEN = 706,
  /* text: Of what is stored. */
  PERFKIT_OPTION_STORAGE_CLASS = 707,
  /* integer: Of an upload in parts. 64 MiB by default. */
  PERFKIT_OPTION_PART_BYTES = 708,
  /* text: A file of certificates to trust. */
  PERFKIT_OPTION_CA_BUNDLE = 709,
  /* text: A URL. */
  PERFKIT_OPTION_PROXY = 710,
  /* text: Hosts to reach directly. */
  PERFKIT_OPTION_NO_PROXY = 711,
  /* integer in milliseconds: 30 seconds by default. */
  PERFKIT_OPTION_NETWORK_TIMEOUT_MS = 712,
  /* integer: Per request. 4 by default. */
  PERFKIT_OPTION_ATTEMPTS = 713,
  /* integer in milliseconds: Half a second by default. */
  PERFKIT_OPTION_RETRY_DELAY_MS = 714,
  /* flag: Snappy-frames profiles in a folder too. */
  PERFKIT_OPTION_COMPRESS_LOCAL = 715,
  /* flag: Lets anyone read what is stored. */
  PERFKIT_OPTION_PUBLIC_READ = 716,
  /* text: For `gs://`, an OAuth token instead of keys. */
  PERFKIT_OPTION_BEARER_TOKEN = 717,
  /* flag: Takes no credentials from the environment, as for a public bucket. */
  PERFKIT_OPTION_ANONYMOUS = 718,

  /* [process] */

  /* flag: Starts from this process's variables. On by default in Python and Rust, and off in C. */
  PERFKIT_OPTION_INHERIT_ENVIRONMENT = 800,
  /* list of "NAME=VALUE": Sets a variable. */
  PERFKIT_OPTION_ENVIRONMENT = 801,
  /* text: Of a build, benchmark or training run. */
  PERFKIT_OPTION_WORKING_DIRECTORY = 802,
  /* integer in milliseconds: For a build, benchmark or training run. None by default. */
  PERFKIT_OPTION_TIMEOUT_MS = 803,
  /* text: A file for a build, benchmark or training run to read. */
  PERFKIT_OPTION_STDIN = 804,

  /* [record] */

  /* flag: Records what it takes to find costly functions, generics and derives; for clang, finer
   * events. */
  PERFKIT_OPTION_ITEMS = 900,

  /* [valgrind] */

  /* text: For bash, in place of a command. */
  PERFKIT_OPTION_SHELL_TEXT = 1000,
  /* text: The program. "valgrind" by default. */
  PERFKIT_OPTION_VALGRIND = 1001,
  /* text ("callgrind", "cachegrind", "tracegrind"): Callgrind by default. */
  PERFKIT_OPTION_VALGRIND_TOOL = 1002,
  /* text ("repeatable", "codspeed"): Repeatable by default. */
  PERFKIT_OPTION_VALGRIND_PRESET = 1003,
  /* list: More flags. */
  PERFKIT_OPTION_VALGRIND_FLAGS = 1004,
  /* flag: Counts only between the marks of regions.h. */
  PERFKIT_OPTION_REGIONS = 1005,
  /* flag: On by default. */
  PERFKIT_OPTION_SIMULATE_CACHES = 1006,
  /* list: Inherited names that the benchmark keeps. */
  PERFKIT_OPTION_PASSED_VARIABLES = 1007,
  /* list: Folders in front of PATH. */
  PERFKIT_OPTION_EXTRA_PATH = 1008,
  /* list: Patterns of programs to run uncounted. */
  PERFKIT_OPTION_SKIPPED_CHILDREN = 1009,
  /* integer: How many runs to count. 1 by default. */
  PERFKIT_OPTION_REPEATS = 1010,

  /* [gates], and PERFKIT_OPTION_FAIL_ABOVE */

  /* list: Such as "1.5", "Cycles=1.5%" or "cgu_instructions=2". */
  PERFKIT_OPTION_PERCENT_GATES = 1100,
  /* list: Such as "5000" or "Ir=5k". */
  PERFKIT_OPTION_COUNT_GATES = 1101,
  /* flag: Fails the comparison if a gate is inconclusive. */
  PERFKIT_OPTION_REQUIRE_VERDICT = 1102,
  /* list: The crates or regions that the change removed, so that a gate does not miss them. */
  PERFKIT_OPTION_REMOVED = 1103,

  /* [merge] */

  /* list: More inputs, by the start of their paths. */
  PERFKIT_OPTION_PREFIXES = 1200,
  /* flag: Leaves out damaged inputs. */
  PERFKIT_OPTION_SKIP_BAD = 1201,
  /* flag: Needs a file's path as the output. */
  PERFKIT_OPTION_DELETE_INPUTS = 1202,
  /* flag: On by default. Off leaves all summing to LLVM's tool. */
  PERFKIT_OPTION_NATIVE = 1203,
  /* text: llvm-profdata, gcov-tool or merge-fdata. One that fits by default. */
  PERFKIT_OPTION_MERGE_TOOL = 1204,
  /* list: More arguments for the merge tool. */
  PERFKIT_OPTION_MERGE_ARGUMENTS = 1205,
  /* text: The one that will read the result. */
  PERFKIT_OPTION_COMPILER = 1206,
  /* list: A command to run first, summing as it goes. */
  PERFKIT_OPTION_TRAINING = 1207,
  /* integer: Of raw profiles, while training. 256 MiB by default. */
  PERFKIT_OPTION_FOLD_ABOVE_BYTES = 1208,
  /* text: The program or library that BOLT's profile or a perf.data is of. */
  PERFKIT_OPTION_PROGRAM = 1209,
  /* text: What converts a perf.data. The newest by default. */
  PERFKIT_OPTION_LLVM_BOLT = 1210,
  /* real: A gate: two profiles' comparison trips if more percent of the base's counts no longer
   * fit. */
  PERFKIT_OPTION_MAX_STALE = 1211,

  /* [pipeline] */

  /* list ("train", "optimize", "benchmark_baseline", "benchmark_optimized", "publish_profiles",
   * "publish_benchmarks"): The parts to run. */
  PERFKIT_OPTION_STAGES = 1300,
  /* list of "NAME=VALUE": Sets a variable of the recipe. */
  PERFKIT_OPTION_VARIABLES = 1301,
  /* flag: Changes nothing, and the result tells what would be done. */
  PERFKIT_OPTION_DRY_RUN = 1302,
  /* flag: Does not resume an unfinished run. */
  PERFKIT_OPTION_RESTART = 1303,
  /* text ("none", "github", "gitlab", "azure"): Folds the log for a CI service. None by default. */
  PERFKIT_OPTION_LOG_GROUPS = 1304,

  /* [explain] */

  /* integer: Predicts the build on that many. As recorded by default. */
  PERFKIT_OPTION_CORES = 1400,
  /* list of "NAME=VALUE": Predicts it with a step's or a crate's time multiplied, as by 0.5. */
  PERFKIT_OPTION_WHAT_IF = 1401,
  /* list: Predicts it without these packages. */
  PERFKIT_OPTION_WITHOUT = 1402,
  /* list: Predicts the rebuild after an edit to these crates or files. */
  PERFKIT_OPTION_TOUCH = 1403,
  /* flag: Predicts a whole build of ninja's, with each fresh step as it last ran. */
  PERFKIT_OPTION_CLEAN = 1404,

  /* [history], and PERFKIT_OPTION_DRY_RUN */

  /* text: The one that was measured. git's HEAD by default. */
  PERFKIT_OPTION_COMMIT = 1500,
  /* list: Of that commit, if git does not know them. */
  PERFKIT_OPTION_PARENTS = 1501,
  /* text: Where to ask git. The current folder by default. */
  PERFKIT_OPTION_REPOSITORY = 1502,
  /* text: Tells one job's results from another's, and leads their series' names. */
  PERFKIT_OPTION_NAME = 1503,
  /* text: Results of unlike machines are separate series. The processor's model by default. */
  PERFKIT_OPTION_MACHINE = 1504,
  /* text: The same for tools. Valgrind's version, or the recorded compiler's, by default. */
  PERFKIT_OPTION_TOOLCHAIN = 1505,
  /* list: Measures that get worse by falling. */
  PERFKIT_OPTION_MORE_IS_BETTER = 1506,
  /* text: By default git's for adding, and the main one for reading. */
  PERFKIT_OPTION_BRANCH = 1507,
  /* integer: In seconds since 1970. By default the commit's, or else now. */
  PERFKIT_OPTION_TIME = 1508,
  /* text: The branch or commit that a change goes into. By default the pull request's, or the
   * main one. */
  PERFKIT_OPTION_BASE = 1509,
  /* list: Only series whose name holds one of these. */
  PERFKIT_OPTION_SERIES = 1510,
  /* list: Only these measures, which then count as main ones. */
  PERFKIT_OPTION_MEASURES = 1511,
  /* integer: Only so many of the latest commits. 0 is all. */
  PERFKIT_OPTION_LAST = 1512,
  /* real: A smaller step or drift is no change. 1 by default. */
  PERFKIT_OPTION_LEAST_PERCENT = 1513,
  /* integer: How many of the first changes get their causes. 50 by default. */
  PERFKIT_OPTION_EXPLAINED = 1514,
  /* integer: The latest commits whose detail stays. 100 by default. */
  PERFKIT_OPTION_KEEP = 1515,
  /* text ("arrow", "bencher"): Arrow by default. */
  PERFKIT_OPTION_EXPORT_FORMAT = 1516

  /* End of the generated part. */
};

perfkit_status perfkit_options_new(perfkit_options** options, perfkit_error** error);
void perfkit_options_free(perfkit_options* options);

/* An unknown setting, or one of another type, is refused here. A word or number that makes no sense
 * is refused by the call that reads it. */
perfkit_status perfkit_options_set_flag(perfkit_options* options, int32_t option, int32_t value,
                                        perfkit_error** error);
perfkit_status perfkit_options_set_integer(perfkit_options* options, int32_t option, int64_t value,
                                           perfkit_error** error);
perfkit_status perfkit_options_set_real(perfkit_options* options, int32_t option, double value,
                                        perfkit_error** error);
perfkit_status perfkit_options_set_text(perfkit_options* options, int32_t option, const char* value,
                                        perfkit_error** error);
perfkit_status perfkit_options_add_text(perfkit_options* options, int32_t option, const char* value,
                                        perfkit_error** error);

/* Every long call heeds the token and reports progress. Null takes a token or callback away again.
 * A callback that returns non-zero cancels the call, and the token with it. */
perfkit_status perfkit_options_set_token(perfkit_options* options, const perfkit_token* token,
                                         perfkit_error** error);

/* Called per chunk of work. `task` is such as "unpacking", and `total` is 0 when unknown. */
typedef int32_t (*perfkit_progress_fn)(void* context, const char* task, uint64_t done,
                                       uint64_t total);
perfkit_status perfkit_options_set_progress(perfkit_options* options, perfkit_progress_fn progress,
                                            void* context, perfkit_destroy_fn destroy,
                                            perfkit_error** error);

/* Gets what a program writes to `stream` 1 or 2, and a pipeline's log as stream 1, in pieces that
 * need not be whole lines. */
typedef int32_t (*perfkit_output_fn)(void* context, int32_t stream, const void* bytes, size_t size);
perfkit_status perfkit_options_set_output(perfkit_options* options, perfkit_output_fn output,
                                          void* context, perfkit_destroy_fn destroy,
                                          perfkit_error** error);

/* ---- Sources: bytes to read ----------------------------------------------------------------- */

/* A file, which is read on demand, or the URL of an object, which is downloaded now. [read, store]
 */
perfkit_status perfkit_source_open(const char* location, const perfkit_options* options,
                                   perfkit_source** source, perfkit_error** error);
/* Copies the bytes. `name` is for messages, and may be null. */
perfkit_status perfkit_source_from_bytes(const void* bytes, size_t size, const char* name,
                                         perfkit_source** source, perfkit_error** error);
void perfkit_source_free(perfkit_source* source);

uint64_t perfkit_source_size(const perfkit_source* source);
/* Exactly `size` bytes, or an error. */
perfkit_status perfkit_source_read(const perfkit_source* source, uint64_t offset, void* buffer,
                                   size_t size, perfkit_error** error);
/* All of it, in constant memory. */
perfkit_status perfkit_source_write(const perfkit_source* source, const perfkit_options* options,
                                    perfkit_sink* sink, perfkit_error** error);

/* ---- Sinks: places to write ----------------------------------------------------------------- */

/* Each call that writes to it replaces the file whole, or fails and leaves it as it was. A name
 * that ends in .gz, .xz, .zst or .sz is compressed so. */
perfkit_status perfkit_sink_to_file(const char* path, perfkit_sink** sink, perfkit_error** error);
/* The same in memory, for perfkit_sink_bytes. */
perfkit_status perfkit_sink_to_memory(perfkit_sink** sink, perfkit_error** error);
/* Gets the bytes in order, in large pieces. Non-zero ends the call with PERFKIT_CANCELLED. */
typedef int32_t (*perfkit_write_fn)(void* context, const void* bytes, size_t size);
perfkit_status perfkit_sink_to_callback(perfkit_write_fn write, void* context,
                                        perfkit_destroy_fn destroy, perfkit_sink** sink,
                                        perfkit_error** error);
void perfkit_sink_free(perfkit_sink* sink);

/* What a sink in memory holds, until it is next written to. */
const char* perfkit_sink_bytes(const perfkit_sink* sink, size_t* length);

/* ---- Tables --------------------------------------------------------------------------------- */

/* Find columns by key: later versions add some, and not always at the end. docs/columns.md defines
 * the figures. Other handles give their tables by name, as listed with each below; the table
 * "diagnostics" has the columns code and message, and a table "facts" has exactly one row. */

enum {
  PERFKIT_FORMAT_TEXT = 0,
  PERFKIT_FORMAT_MARKDOWN = 1,
  PERFKIT_FORMAT_CSV = 2,
  PERFKIT_FORMAT_JSON = 3
};

enum {
  PERFKIT_MEASURE_TEXT = 0, /* `integers` are indexes into `texts`. */
  PERFKIT_MEASURE_ID = 1,   /* Integers, as are the next three. A yes or no is 1 or 0. */
  PERFKIT_MEASURE_COUNT = 2,
  PERFKIT_MEASURE_NANOSECONDS = 3,
  PERFKIT_MEASURE_BYTES = 4,
  PERFKIT_MEASURE_PERCENT = 5, /* Reals, as is the next. */
  PERFKIT_MEASURE_REAL = 6
};

/* One column, without a copy. Its pointers last as long as the table; an empty array may be null.
 */
typedef struct perfkit_column {
  size_t size;     /* The caller sets this to sizeof(perfkit_column). Fields are only appended. */
  const char* key; /* Such as "self_time". */
  const char* heading;
  const char* unit;        /* "ns", "bytes", "percent", a cost such as "instructions", or "". */
  const int64_t* integers; /* One value per row in one of these two, as `measure` says. */
  const double* reals;
  const uint8_t* missing; /* Null if no cell is missing; else per row, 1 for a missing cell. */
  const char* const* texts;
  const size_t* text_lengths;
  size_t text_count;
  int32_t measure;
  int32_t is_change; /* 1 if people see a sign on positive values too. */
} perfkit_column;

/* The way back: copies `row_count` rows of columns such as perfkit_table_column gives. */
perfkit_status perfkit_table_new(const perfkit_column* const* columns, size_t column_count,
                                 size_t row_count, perfkit_table** table, perfkit_error** error);
void perfkit_table_free(perfkit_table* table);

size_t perfkit_table_row_count(const perfkit_table* table);
size_t perfkit_table_column_count(const perfkit_table* table);
perfkit_status perfkit_table_column(const perfkit_table* table, size_t index,
                                    perfkit_column* column, perfkit_error** error);

/* One cell. A missing one is PERFKIT_NOT_FOUND. */
perfkit_status perfkit_table_integer(const perfkit_table* table, const char* key, size_t row,
                                     int64_t* value, perfkit_error** error);
perfkit_status perfkit_table_real(const perfkit_table* table, const char* key, size_t row,
                                  double* value, perfkit_error** error);
perfkit_status perfkit_table_text(const perfkit_table* table, const char* key, size_t row,
                                  const char** text, size_t* length, perfkit_error** error);

/* [print] */
perfkit_status perfkit_table_write(const perfkit_table* table, int32_t format,
                                   const perfkit_options* options, perfkit_sink* sink,
                                   perfkit_error** error);

/* Fills `stream` afresh on each call. The caller releases it; it and each of its batches keep their
 * data alive. Columns are int64, float64, or dictionaries of large UTF-8 strings, and a field's
 * metadata has its "unit". On failure `stream->release` is null. */
perfkit_status perfkit_table_export(const perfkit_table* table, struct ArrowArrayStream* stream,
                                    perfkit_error** error);

/* ---- Results -------------------------------------------------------------------------------- */

/* What a call found, where no other call takes that as input. Each has the table "diagnostics". */
void perfkit_result_free(perfkit_result* result);

/* 1 if the result is of a comparison whose gate tripped, else 0. */
int32_t perfkit_result_tripped(const perfkit_result* result);
/* The worst verdict of a comparison's gates: "passed", "inconclusive" or "tripped", or "" without a
 * gate. Its table "gates" has each one's (measure, region, verdict, kind, limit, base, change,
 * percent, margin, more_runs, message). A comparison with a gate is PERFKIT_FAILED_PRECONDITION if
 * evidence is missing, or if its sides do not compare. */
const char* perfkit_result_verdict(const perfkit_result* result, size_t* length);
/* The names of its tables, counted from 0 with the main one first, or "" past the last. */
const char* perfkit_result_table_name(const perfkit_result* result, size_t index, size_t* length);
perfkit_status perfkit_result_table(const perfkit_result* result, const char* name,
                                    perfkit_table** table, perfkit_error** error);
/* As the command prints it: the JSON has all that the result holds. A result of perfkit_render_* or
 * perfkit_record, which the command does not print, is written as its first table. [print] */
perfkit_status perfkit_result_write(const perfkit_result* result, int32_t format,
                                    const perfkit_options* options, perfkit_sink* sink,
                                    perfkit_error** error);

/* ---- Self-profiles -------------------------------------------------------------------------- */

/* Plain or compressed. The path may lack its extensions. [read] */
perfkit_status perfkit_profile_open(const char* path, const perfkit_options* options,
                                    perfkit_profile** profile, perfkit_error** error);
perfkit_status perfkit_profile_read(const perfkit_source* source, const perfkit_options* options,
                                    perfkit_profile** profile, perfkit_error** error);
void perfkit_profile_free(perfkit_profile* profile);

/* "facts" (name, format_version, event_count, unit, and unless recovery lost them cmd, process_id,
 * start_time and counter) and "diagnostics". */
perfkit_status perfkit_profile_table(const perfkit_profile* profile, const char* name,
                                     perfkit_table** table, perfkit_error** error);

/* The events in the order of the file, as a stream of tables. It keeps the token and the progress
 * callback, which then runs on the thread that asks for a batch. [events] */
perfkit_status perfkit_events_open(const perfkit_profile* profile, const perfkit_options* options,
                                   perfkit_events** events, perfkit_error** error);
void perfkit_events_free(perfkit_events* events);
/* At the end, PERFKIT_OK and null. */
perfkit_status perfkit_events_next(perfkit_events* events, perfkit_table** batch,
                                   perfkit_error** error);
/* Tables: "diagnostics". Odd intervals are found only with nesting. */
perfkit_status perfkit_events_table(const perfkit_events* events, const char* name,
                                    perfkit_table** table, perfkit_error** error);
/* The events for Arrow, as by perfkit_table_export. Nothing is read before the first batch is asked
 * for, so the schema alone is cheap. [events] */
perfkit_status perfkit_profile_export_events(const perfkit_profile* profile,
                                             const perfkit_options* options,
                                             struct ArrowArrayStream* stream,
                                             perfkit_error** error);

/* ---- Sets of self-profiles ------------------------------------------------------------------ */

/* Members are opened only while they are analysed. A bad one is skipped with a diagnostic, and a
 * call fails if none is good. Where a summary is enough, a member may be a saved one. [read] */
perfkit_status perfkit_set_new(const perfkit_options* options, perfkit_set** set,
                               perfkit_error** error);
/* perfkit_set_new, then perfkit_set_add_path. [read] */
perfkit_status perfkit_set_open(const char* path, const perfkit_options* options, perfkit_set** set,
                                perfkit_error** error);
void perfkit_set_free(perfkit_set* set);

/* A file, or a folder's profiles at any depth. A relative path is looked up at each analysis. */
perfkit_status perfkit_set_add_path(perfkit_set* set, const char* path, perfkit_error** error);
perfkit_status perfkit_set_add_source(perfkit_set* set, const perfkit_source* source,
                                      perfkit_error** error);
perfkit_status perfkit_set_add_profile(perfkit_set* set, const perfkit_profile* profile,
                                       perfkit_error** error);
size_t perfkit_set_size(const perfkit_set* set);
perfkit_status perfkit_set_profile(const perfkit_set* set, size_t index,
                                   const perfkit_options* options, perfkit_profile** profile,
                                   perfkit_error** error);

/* ---- Summaries and diffs -------------------------------------------------------------------- */

/* Of one profile, or the sum of several. [analysis] */
perfkit_status perfkit_set_summarize(const perfkit_set* set, const perfkit_options* options,
                                     perfkit_summary** summary, perfkit_error** error);
/* From the JSON that perfkit_summary_write or measureme wrote. [read] */
perfkit_status perfkit_summary_read(const perfkit_source* source, const perfkit_options* options,
                                    perfkit_summary** summary, perfkit_error** error);
void perfkit_summary_free(perfkit_summary* summary);

/* "rows" (label, self_time, time and the rest; any remainder last), "remainder", "facts" (unit, by,
 * total_time, wall_time, event_count, cpu_time), "sections", "outside_compiler" and "macros" (name,
 * value), "artifact_sizes" (label, value), "crates" (label, name, version, role, start_time,
 * wall_time, total_time, cpu_time, own), "phases" (label, phase, self_time) and "diagnostics".
 * [rows] */
perfkit_status perfkit_summary_table(const perfkit_summary* summary, const char* name,
                                     const perfkit_options* options, perfkit_table** table,
                                     perfkit_error** error);
/* As `perfkit summarize` prints it. [rows, print] */
perfkit_status perfkit_summary_write(const perfkit_summary* summary, int32_t format,
                                     const perfkit_options* options, perfkit_sink* sink,
                                     perfkit_error** error);
/* In the shape that rustc-perf's site serves, with PERFKIT_OPTION_METRIC. [analysis] */
perfkit_status perfkit_summary_write_site_json(const perfkit_summary* summary,
                                               const perfkit_options* options, perfkit_sink* sink,
                                               perfkit_error** error);
/* The same as a result, with "rows", "totals" and "artifact_sizes". [analysis] */
perfkit_status perfkit_summary_site(const perfkit_summary* summary, const perfkit_options* options,
                                    perfkit_result** result, perfkit_error** error);

/* What changed. The result has "rows", "gates", and "facts" (unit, base_total_time,
 * change_total_time, percent, within_noise, verdict). It also has "totals", "sections",
 * "artifact_sizes" and "crates" (name, base, change, difference, percent, within_noise, margin),
 * and "self_times" and "remainder" (label, and the same). [analysis, gates, rows] */
perfkit_status perfkit_summary_diff(const perfkit_summary* base, const perfkit_summary* change,
                                    const perfkit_options* options, perfkit_result** result,
                                    perfkit_error** error);
/* The same, where a set that holds each crate several times counts as repeated runs, and so
 * does a saved aggregate. */
perfkit_status perfkit_set_diff(const perfkit_set* base, const perfkit_set* change,
                                const perfkit_options* options, perfkit_result** result,
                                perfkit_error** error);
/* Medians and spreads over such runs. The result has "rows". [analysis, rows] */
perfkit_status perfkit_set_aggregate(const perfkit_set* set, const perfkit_options* options,
                                     perfkit_result** result, perfkit_error** error);

/* Why the set's latest build was slow, what to change, and what that saves. The result has
 * "findings" (code, subject, location, cpu_saving, wall_saving, problem, advice), "facts", "steps",
 * "needs", "critical_path", "dependencies", "headers" and "fresh". [analysis, explain, rows] */
perfkit_status perfkit_set_explain(const perfkit_set* set, const perfkit_options* options,
                                   perfkit_result** result, perfkit_error** error);

/* ---- Call trees and views ------------------------------------------------------------------- */

/* [analysis] */
perfkit_status perfkit_set_tree(const perfkit_set* set, const perfkit_options* options,
                                perfkit_tree** tree, perfkit_error** error);
/* Stacks estimated from simulated counts. [rows, view] */
perfkit_status perfkit_costs_tree(const perfkit_costs* costs, const perfkit_options* options,
                                  perfkit_tree** tree, perfkit_error** error);
/* From paths and sources that are all self-profiles, as for a set, or all simulated counts. The
 * first one decides which. [read, rows, view] */
perfkit_status perfkit_tree_read(const char* const* paths, size_t path_count,
                                 const perfkit_source* const* sources, size_t source_count,
                                 const perfkit_options* options, perfkit_tree** tree,
                                 perfkit_error** error);
void perfkit_tree_free(perfkit_tree* tree);

/* "rows" (name, parent, self, inclusive) and "diagnostics". Row 0 is the root and has no parent;
 * every other row comes after the row that is its parent. */
perfkit_status perfkit_tree_table(const perfkit_tree* tree, const char* name, perfkit_table** table,
                                  perfkit_error** error);

/* In the calls below, `base` may be null, and so may `result` if the caller does not want one. All
 * read [view], and those that take a set read [analysis] too. */

perfkit_status perfkit_render_folded(const perfkit_tree* tree, const perfkit_options* options,
                                     perfkit_sink* sink, perfkit_error** error);
/* SVG, coloured by the change from `base` if there is one. */
perfkit_status perfkit_render_flame_graph(const perfkit_tree* tree, const perfkit_tree* base,
                                          const perfkit_options* options, perfkit_sink* sink,
                                          perfkit_error** error);
/* The result has "facts" (intervals_kept, intervals_dropped, minimum_duration). */
perfkit_status perfkit_render_trace(const perfkit_set* set, const perfkit_options* options,
                                    perfkit_sink* sink, perfkit_result** result,
                                    perfkit_error** error);
/* HTML: which thread worked on which codegen unit, and when. */
perfkit_status perfkit_render_schedule(const perfkit_profile* profile, const perfkit_profile* base,
                                       const perfkit_options* options, perfkit_sink* sink,
                                       perfkit_result** result, perfkit_error** error);
/* HTML: why a build is slow. */
perfkit_status perfkit_render_report(const perfkit_set* set, const perfkit_set* base,
                                     const perfkit_options* options, perfkit_sink* sink,
                                     perfkit_result** result, perfkit_error** error);
/* For a web server: `view` is "crox", "flamegraph" or "codegen-schedule", and its settings are the
 * title and PERFKIT_OPTION_QUERY. The result has "facts" (file_name, content_type, is_download). */
perfkit_status perfkit_render_view(const perfkit_profile* profile, const perfkit_profile* base,
                                   const char* view, const perfkit_options* options,
                                   perfkit_sink* sink, perfkit_result** result,
                                   perfkit_error** error);

/* ---- Stores --------------------------------------------------------------------------------- */

/* Which run of which benchmark a profile belongs to, in rustc-perf's words: `profile` is such as
 * "check", `scenario` such as "incr-patched: add fn", and `backend` "llvm" (or null) or
 * "cranelift". A `frontend_threads` of -1 means the older key without that folder. */
perfkit_status perfkit_id_new(const char* artifact, const char* benchmark, const char* profile,
                              const char* scenario, const char* target, const char* backend,
                              int64_t frontend_threads, perfkit_id** id, perfkit_error** error);
/* In the legacy layout. A `collection` of -1 means the highest that is stored. */
perfkit_status perfkit_id_new_legacy(const char* artifact, const char* benchmark,
                                     const char* profile, const char* scenario, int64_t collection,
                                     perfkit_id** id, perfkit_error** error);
/* From the key that a listing gave. */
perfkit_status perfkit_id_from_key(const char* key, perfkit_id** id, perfkit_error** error);
void perfkit_id_free(perfkit_id* id);

/* "" for a legacy id without a collection. */
const char* perfkit_id_key(const perfkit_id* id, size_t* length);

/* A folder, "file:///folder", "s3://bucket/prefix", "gs://bucket/prefix" or a read-only
 * "http(s)://host/prefix". Contacts no host and creates no folder. [store] */
perfkit_status perfkit_store_open(const char* location, const perfkit_options* options,
                                  perfkit_store** store, perfkit_error** error);

/* A store of the caller's own. Its callbacks may run on any thread, several at once. One that fails
 * returns a status, and may set *error, which is never null, to a perfkit_error_new. One that is
 * null makes the calls that need it fail, except that `get` stands in for `exists`. */
typedef struct perfkit_store_callbacks {
  size_t size; /* sizeof(perfkit_store_callbacks). Fields are only appended. */
  void* context;
  perfkit_destroy_fn destroy;
  /* Stores the object whole, or not at all. `bytes` is lent for this call, and only for
   * perfkit_source_size, _read and _write. */
  perfkit_status (*put)(void* context, const char* key, const perfkit_source* bytes,
                        perfkit_error** error);
  /* Sets *bytes to a new source, which the library frees, or leaves it null for "not stored". */
  perfkit_status (*get)(void* context, const char* key, perfkit_source** bytes,
                        perfkit_error** error);
  perfkit_status (*exists)(void* context, const char* key, int32_t* exists, perfkit_error** error);
  /* Calls perfkit_listing_add for each object whose key starts with `prefix`, in any order.
   * `listing` is lent for this call. */
  perfkit_status (*list)(void* context, const char* prefix, perfkit_listing* listing,
                         perfkit_error** error);
  /* Removing what is not stored succeeds. */
  perfkit_status (*remove)(void* context, const char* key, perfkit_error** error);
} perfkit_store_callbacks;

/* Copies `callbacks`, unless its `size` is wrong: then not even `destroy` is called. `name` is for
 * messages. Profiles go in snappy-framed, as in a bucket. */
perfkit_status perfkit_store_from_callbacks(const char* name,
                                            const perfkit_store_callbacks* callbacks,
                                            perfkit_store** store, perfkit_error** error);
perfkit_status perfkit_listing_add(perfkit_listing* listing, const char* key, uint64_t size,
                                   perfkit_error** error);
void perfkit_store_free(perfkit_store* store);

/* In the calls below, "not stored" is PERFKIT_OK with a null or zero result. All read [read]. */

/* Replaces any profile with that id. Anything but a whole profile is refused. */
perfkit_status perfkit_store_put(const perfkit_store* store, const perfkit_id* id,
                                 const perfkit_source* profile, const perfkit_options* options,
                                 perfkit_error** error);
perfkit_status perfkit_store_get(const perfkit_store* store, const perfkit_id* id,
                                 const perfkit_options* options, perfkit_profile** profile,
                                 perfkit_error** error);
/* The bytes that rustc wrote: unpacked, but not parsed. */
perfkit_status perfkit_store_get_raw(const perfkit_store* store, const perfkit_id* id,
                                     const perfkit_options* options, perfkit_source** bytes,
                                     perfkit_error** error);
perfkit_status perfkit_store_remove(const perfkit_store* store, const perfkit_id* id,
                                    const perfkit_options* options, int32_t* removed,
                                    perfkit_error** error);
/* One row per profile: its key, its size and the parts of its id. A null filter matches all. */
perfkit_status perfkit_store_list(const perfkit_store* store, const char* artifact,
                                  const char* benchmark, const perfkit_options* options,
                                  perfkit_table** table, perfkit_error** error);

/* Stores several files at once, and a bad one does not stop the others. `failures` has room for
 * `count`, and each gets null or that file's error, which the caller must free. If the call itself
 * fails, none gets an error. [analysis] */
perfkit_status perfkit_store_put_many(const perfkit_store* store, const perfkit_id* const* ids,
                                      const char* const* paths, size_t count,
                                      const perfkit_options* options, perfkit_error** failures,
                                      perfkit_error** error);
/* Calls `take` for each id in order, while the next few load. It gets a profile or an error, which
 * it must free, or neither for "not stored". Non-zero cancels the call. [analysis] */
typedef int32_t (*perfkit_take_fn)(void* context, size_t index, perfkit_profile* profile,
                                   perfkit_error* error);
perfkit_status perfkit_store_get_many(const perfkit_store* store, const perfkit_id* const* ids,
                                      size_t count, const perfkit_options* options,
                                      perfkit_take_fn take, void* context, perfkit_error** error);

/* Any bytes, by key, as they are. */
perfkit_status perfkit_store_put_object(const perfkit_store* store, const char* key,
                                        const perfkit_source* bytes, const perfkit_options* options,
                                        perfkit_error** error);
perfkit_status perfkit_store_get_object(const perfkit_store* store, const char* key,
                                        const perfkit_options* options, perfkit_source** bytes,
                                        perfkit_error** error);
perfkit_status perfkit_store_has_object(const perfkit_store* store, const char* key,
                                        const perfkit_options* options, int32_t* exists,
                                        perfkit_error** error);
perfkit_status perfkit_store_remove_object(const perfkit_store* store, const char* key,
                                           const perfkit_options* options, perfkit_error** error);
/* key and size, sorted by key. */
perfkit_status perfkit_store_list_objects(const perfkit_store* store, const char* prefix,
                                          const perfkit_options* options, perfkit_table** table,
                                          perfkit_error** error);

/* Keeps the summaries of the `capacity` profiles that were asked for last. [read] */
perfkit_status perfkit_cache_new(const perfkit_store* store, size_t capacity,
                                 const perfkit_options* options, perfkit_cache** cache,
                                 perfkit_error** error);
void perfkit_cache_free(perfkit_cache* cache);

/* Null for "not stored". Concurrent calls for one id share one load. */
perfkit_status perfkit_cache_get(const perfkit_cache* cache, const perfkit_id* id,
                                 const perfkit_options* options, perfkit_summary** summary,
                                 perfkit_error** error);
perfkit_status perfkit_cache_forget(const perfkit_cache* cache, const perfkit_id* id,
                                    perfkit_error** error);
/* "facts" (hits, misses, entries). */
perfkit_status perfkit_cache_table(const perfkit_cache* cache, const char* name,
                                   perfkit_table** table, perfkit_error** error);

/* ---- Simulated counts ----------------------------------------------------------------------- */

/* Reads Callgrind's and Cachegrind's files, or folders of them. Either array may be null if its
 * count is 0. Needs neither Valgrind nor the drivers. [read] */
perfkit_status perfkit_costs_read(const char* const* paths, size_t path_count,
                                  const perfkit_source* const* sources, size_t source_count,
                                  const perfkit_options* options, perfkit_costs** costs,
                                  perfkit_error** error);
void perfkit_costs_free(perfkit_costs* costs);

/* "rows" (one per region and function, the costliest first), "totals" (event, total), "regions"
 * (region, runs, event, total) and "diagnostics". [rows] */
perfkit_status perfkit_costs_table(const perfkit_costs* costs, const char* name,
                                   const perfkit_options* options, perfkit_table** table,
                                   perfkit_error** error);
/* As `perfkit valgrind report` prints it. [rows, print] */
perfkit_status perfkit_costs_write(const perfkit_costs* costs, int32_t format,
                                   const perfkit_options* options, perfkit_sink* sink,
                                   perfkit_error** error);
/* The result has "rows" (the functions that moved most), "totals" (event, base, change, difference,
 * percent), "regions" (region, and the same), "facts" and "gates". [gates, rows] */
perfkit_status perfkit_costs_compare(const perfkit_costs* base, const perfkit_costs* change,
                                     const perfkit_options* options, perfkit_result** result,
                                     perfkit_error** error);

/* ---- Results over commits ------------------------------------------------------------------- */

/* A store keeps its history beside its profiles. These all read [history] and [read]. With the
 * drivers, adding and checking ask git, which gets this process's variables. */

/* Keeps a commit's results: Valgrind runs, recordings, a pipeline's JSON or work folder, or JSON of
 * Google Benchmark's or in Bencher's format. Either array may be null if its count is 0. The result
 * has "rows", one per figure. */
perfkit_status perfkit_history_add(const perfkit_store* store, const char* const* paths,
                                   size_t path_count, const perfkit_source* const* sources,
                                   size_t source_count, const perfkit_options* options,
                                   perfkit_result** result, perfkit_error** error);
/* Judges such results against those of the merge base, and stores nothing. The result has "rows"
 * (one per series), "causes", "bases", "facts" and "gates". [gates, rows] */
perfkit_status perfkit_history_check(const perfkit_store* store, const char* const* paths,
                                     size_t path_count, const perfkit_source* const* sources,
                                     size_t source_count, const perfkit_options* options,
                                     perfkit_result** result, perfkit_error** error);
/* The same for two stored commits, without a gate. [rows] */
perfkit_status perfkit_history_diff(const perfkit_store* store, const char* base,
                                    const char* change, const perfkit_options* options,
                                    perfkit_result** result, perfkit_error** error);
/* One branch. The result has "points", "series", "changes" (its steps and drifts), "causes" and
 * "facts". [rows] */
perfkit_status perfkit_history_show(const perfkit_store* store, const perfkit_options* options,
                                    perfkit_result** result, perfkit_error** error);
/* These two write the same as a file for another tool, and as a page. The result has only
 * "diagnostics", and `result` may be null. [view] */
perfkit_status perfkit_history_export(const perfkit_store* store, const perfkit_options* options,
                                      perfkit_sink* sink, perfkit_result** result,
                                      perfkit_error** error);
perfkit_status perfkit_render_history(const perfkit_store* store, const perfkit_options* options,
                                      perfkit_sink* sink, perfkit_result** result,
                                      perfkit_error** error);
/* Removes old detail, and keeps every figure. The result has "rows" (key, size). */
perfkit_status perfkit_history_prune(const perfkit_store* store, const perfkit_options* options,
                                     perfkit_result** result, perfkit_error** error);

/* ---- Regions -------------------------------------------------------------------------------- */

/* The marks of perfkit/valgrind/regions.h, for a language that cannot include it. They do nothing
 * outside Valgrind, and on processors other than x86-64 and AArch64. A null `name` ends nothing. */
void perfkit_mark_begin(void);
void perfkit_mark_end(const char* name);

/* ---- Calls that run programs ---------------------------------------------------------------- */

/* These need the drivers, and all read [process]. A program gets no variable, not even PATH, unless
 * the options give it one or say to inherit. `arguments` are the program and its arguments, which
 * no shell sees. The host must not ignore SIGCHLD. */

/* Profiles every run of rustc or clang in a build, into `folder`. A build that fails is a result:
 * it has "facts" (exit_code or signal, timed_out, wall_time) and "profiles" (path). [record] */
perfkit_status perfkit_record(const char* const* arguments, size_t argument_count,
                              const char* folder, const perfkit_options* options,
                              perfkit_result** result, perfkit_error** error);

/* Counts a command into `folder`, which can then serve as a baseline. [valgrind, read] */
perfkit_status perfkit_valgrind_run(const char* const* arguments, size_t argument_count,
                                    const char* folder, const perfkit_options* options,
                                    perfkit_costs** costs, perfkit_error** error);

/* Merge LLVM's raw profiles into a .profdata file, and BOLT's .fdata files into one. Paths are
 * files or folders, and either array may be null if its count is 0. A file's sink does not compress
 * here. The result has "facts" (file_count, raw_bytes, merged_bytes and the rest) and "skipped"
 * (path). [merge, read] */
perfkit_status perfkit_merge_pgo(const char* const* paths, size_t path_count,
                                 const perfkit_source* const* sources, size_t source_count,
                                 const perfkit_options* options, perfkit_sink* sink,
                                 perfkit_result** result, perfkit_error** error);
perfkit_status perfkit_merge_bolt(const char* const* paths, size_t path_count,
                                  const perfkit_source* const* sources, size_t source_count,
                                  const perfkit_options* options, perfkit_sink* sink,
                                  perfkit_result** result, perfkit_error** error);

/* What a raw, indexed or .fdata profile holds. Each profile is a path, which may be a folder's, or
 * else a source. Both results have "functions" and "facts", and a comparison's functions are those
 * that went stale. [merge, rows, read] */
perfkit_status perfkit_pgo_show(const char* path, const perfkit_source* source,
                                const perfkit_options* options, perfkit_result** result,
                                perfkit_error** error);
perfkit_status perfkit_pgo_compare(const char* base_path, const perfkit_source* base_source,
                                   const char* change_path, const perfkit_source* change_source,
                                   const perfkit_options* options, perfkit_result** result,
                                   perfkit_error** error);

/* Runs stages of the recipe in that TOML file. The result has "benchmarks" (name, wall_speedup,
 * cpu_speedup, within_noise, instruction_speedup), "profiles" (component, is_bolt, path), "facts"
 * (program), "stale" and "gates". It stops at a gate that does not pass, so ask for the verdict.
 * [pipeline, read, store] */
perfkit_status perfkit_pipeline_run(const char* recipe, const perfkit_options* options,
                                    perfkit_result** result, perfkit_error** error);

/* The compilers and profile tools on PATH. The result has "rows" (name, path, version, problem
 * and the rest). */
perfkit_status perfkit_doctor(const perfkit_options* options, perfkit_result** result,
                              perfkit_error** error);

/* NOLINTEND(modernize-*,performance-enum-size) */

#ifdef __cplusplus
}
#endif

#endif /* PERFKIT_PERFKIT_H_ */
