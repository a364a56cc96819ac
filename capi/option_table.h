// Generated from capi/options.toml by `./dev generate`. Do not edit.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "boundary.h"

namespace perfkit::capi {

enum class OptionType : uint8_t { kFlag, kInteger, kReal, kText, kList };

struct OptionEntry {
  int32_t option;
  std::string_view name;
  OptionType type;
};

inline constexpr auto kOptionTable = std::to_array<OptionEntry>({
    {PERFKIT_OPTION_RECOVER, "recover", OptionType::kFlag},
    {PERFKIT_OPTION_LIMITS, "limits", OptionType::kList},
    {PERFKIT_OPTION_TEMPORARY_DIRECTORY, "temporary_directory", OptionType::kText},
    {PERFKIT_OPTION_BY, "by", OptionType::kText},
    {PERFKIT_OPTION_THREADS, "threads", OptionType::kInteger},
    {PERFKIT_OPTION_EXCLUDE, "exclude", OptionType::kList},
    {PERFKIT_OPTION_FAIL_ABOVE, "fail_above", OptionType::kReal},
    {PERFKIT_OPTION_METRIC, "metric", OptionType::kReal},
    {PERFKIT_OPTION_SEPARATE_RUNS, "separate_runs", OptionType::kFlag},
    {PERFKIT_OPTION_OWN, "own", OptionType::kFlag},
    {PERFKIT_OPTION_CRATES, "crates", OptionType::kList},
    {PERFKIT_OPTION_TOP, "top", OptionType::kInteger},
    {PERFKIT_OPTION_PERCENT_ABOVE, "percent_above", OptionType::kReal},
    {PERFKIT_OPTION_EVENT, "event", OptionType::kText},
    {PERFKIT_OPTION_BY_INCLUSIVE, "by_inclusive", OptionType::kFlag},
    {PERFKIT_OPTION_BY_CPU_TIME, "by_cpu_time", OptionType::kFlag},
    {PERFKIT_OPTION_WIDTH, "width", OptionType::kInteger},
    {PERFKIT_OPTION_COLOUR, "colour", OptionType::kFlag},
    {PERFKIT_OPTION_THREAD_ID, "thread_id", OptionType::kInteger},
    {PERFKIT_OPTION_NESTING, "nesting", OptionType::kFlag},
    {PERFKIT_OPTION_ARGUMENTS, "arguments", OptionType::kFlag},
    {PERFKIT_OPTION_BATCH_ROWS, "batch_rows", OptionType::kInteger},
    {PERFKIT_OPTION_TITLE, "title", OptionType::kText},
    {PERFKIT_OPTION_TRACE_FORMAT, "trace_format", OptionType::kText},
    {PERFKIT_OPTION_MINIMUM_DURATION, "minimum_duration", OptionType::kInteger},
    {PERFKIT_OPTION_COLLAPSE_THREADS, "collapse_threads", OptionType::kFlag},
    {PERFKIT_OPTION_MAX_SIZE, "max_size", OptionType::kInteger},
    {PERFKIT_OPTION_MAX_STACKS, "max_stacks", OptionType::kInteger},
    {PERFKIT_OPTION_MAX_FRAMES, "max_frames", OptionType::kInteger},
    {PERFKIT_OPTION_MAX_NODES, "max_nodes", OptionType::kInteger},
    {PERFKIT_OPTION_FORCE_WIDTH, "force_width", OptionType::kInteger},
    {PERFKIT_OPTION_QUERY, "query", OptionType::kList},
    {PERFKIT_OPTION_STORE_FROM_ENVIRONMENT, "store_from_environment", OptionType::kFlag},
    {PERFKIT_OPTION_ENDPOINT, "endpoint", OptionType::kText},
    {PERFKIT_OPTION_REGION, "region", OptionType::kText},
    {PERFKIT_OPTION_PATH_STYLE, "path_style", OptionType::kFlag},
    {PERFKIT_OPTION_ACCESS_KEY_ID, "access_key_id", OptionType::kText},
    {PERFKIT_OPTION_SECRET_ACCESS_KEY, "secret_access_key", OptionType::kText},
    {PERFKIT_OPTION_SESSION_TOKEN, "session_token", OptionType::kText},
    {PERFKIT_OPTION_STORAGE_CLASS, "storage_class", OptionType::kText},
    {PERFKIT_OPTION_PART_BYTES, "part_bytes", OptionType::kInteger},
    {PERFKIT_OPTION_CA_BUNDLE, "ca_bundle", OptionType::kText},
    {PERFKIT_OPTION_PROXY, "proxy", OptionType::kText},
    {PERFKIT_OPTION_NO_PROXY, "no_proxy", OptionType::kText},
    {PERFKIT_OPTION_NETWORK_TIMEOUT_MS, "network_timeout_ms", OptionType::kInteger},
    {PERFKIT_OPTION_ATTEMPTS, "attempts", OptionType::kInteger},
    {PERFKIT_OPTION_RETRY_DELAY_MS, "retry_delay_ms", OptionType::kInteger},
    {PERFKIT_OPTION_COMPRESS_LOCAL, "compress_local", OptionType::kFlag},
    {PERFKIT_OPTION_PUBLIC_READ, "public_read", OptionType::kFlag},
    {PERFKIT_OPTION_BEARER_TOKEN, "bearer_token", OptionType::kText},
    {PERFKIT_OPTION_ANONYMOUS, "anonymous", OptionType::kFlag},
    {PERFKIT_OPTION_INHERIT_ENVIRONMENT, "inherit_environment", OptionType::kFlag},
    {PERFKIT_OPTION_ENVIRONMENT, "environment", OptionType::kList},
    {PERFKIT_OPTION_WORKING_DIRECTORY, "working_directory", OptionType::kText},
    {PERFKIT_OPTION_TIMEOUT_MS, "timeout_ms", OptionType::kInteger},
    {PERFKIT_OPTION_STDIN, "stdin", OptionType::kText},
    {PERFKIT_OPTION_ITEMS, "items", OptionType::kFlag},
    {PERFKIT_OPTION_SHELL_TEXT, "shell_text", OptionType::kText},
    {PERFKIT_OPTION_VALGRIND, "valgrind", OptionType::kText},
    {PERFKIT_OPTION_VALGRIND_TOOL, "valgrind_tool", OptionType::kText},
    {PERFKIT_OPTION_VALGRIND_PRESET, "valgrind_preset", OptionType::kText},
    {PERFKIT_OPTION_VALGRIND_FLAGS, "valgrind_flags", OptionType::kList},
    {PERFKIT_OPTION_REGIONS, "regions", OptionType::kFlag},
    {PERFKIT_OPTION_SIMULATE_CACHES, "simulate_caches", OptionType::kFlag},
    {PERFKIT_OPTION_PASSED_VARIABLES, "passed_variables", OptionType::kList},
    {PERFKIT_OPTION_EXTRA_PATH, "extra_path", OptionType::kList},
    {PERFKIT_OPTION_SKIPPED_CHILDREN, "skipped_children", OptionType::kList},
    {PERFKIT_OPTION_REPEATS, "repeats", OptionType::kInteger},
    {PERFKIT_OPTION_PERCENT_GATES, "percent_gates", OptionType::kList},
    {PERFKIT_OPTION_COUNT_GATES, "count_gates", OptionType::kList},
    {PERFKIT_OPTION_REQUIRE_VERDICT, "require_verdict", OptionType::kFlag},
    {PERFKIT_OPTION_REMOVED, "removed", OptionType::kList},
    {PERFKIT_OPTION_PREFIXES, "prefixes", OptionType::kList},
    {PERFKIT_OPTION_SKIP_BAD, "skip_bad", OptionType::kFlag},
    {PERFKIT_OPTION_DELETE_INPUTS, "delete_inputs", OptionType::kFlag},
    {PERFKIT_OPTION_NATIVE, "native", OptionType::kFlag},
    {PERFKIT_OPTION_MERGE_TOOL, "merge_tool", OptionType::kText},
    {PERFKIT_OPTION_MERGE_ARGUMENTS, "merge_arguments", OptionType::kList},
    {PERFKIT_OPTION_COMPILER, "compiler", OptionType::kText},
    {PERFKIT_OPTION_TRAINING, "training", OptionType::kList},
    {PERFKIT_OPTION_FOLD_ABOVE_BYTES, "fold_above_bytes", OptionType::kInteger},
    {PERFKIT_OPTION_STAGES, "stages", OptionType::kList},
    {PERFKIT_OPTION_VARIABLES, "variables", OptionType::kList},
    {PERFKIT_OPTION_DRY_RUN, "dry_run", OptionType::kFlag},
    {PERFKIT_OPTION_RESTART, "restart", OptionType::kFlag},
    {PERFKIT_OPTION_LOG_GROUPS, "log_groups", OptionType::kText},
    {PERFKIT_OPTION_CORES, "cores", OptionType::kInteger},
    {PERFKIT_OPTION_WHAT_IF, "what_if", OptionType::kList},
    {PERFKIT_OPTION_WITHOUT, "without", OptionType::kList},
    {PERFKIT_OPTION_TOUCH, "touch", OptionType::kList},
    {PERFKIT_OPTION_CLEAN, "clean", OptionType::kFlag},
});

}  // namespace perfkit::capi
