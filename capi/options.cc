#include "options.h"

#include <array>
#include <cmath>

namespace perfkit::capi {
namespace {

enum class Type : uint8_t { kFlag, kInteger, kReal, kText, kList };

constexpr std::array kSetters = {"set_flag", "set_integer", "set_real", "set_text", "add_text"};

struct Setting {
  int32_t option;
  std::string_view name;
  Type type;
};

#define SETTING(name, type) \
  Setting { PERFKIT_OPTION_##name, "PERFKIT_OPTION_" #name, Type::type }

constexpr auto kSettings = std::to_array({
    SETTING(RECOVER, kFlag),
    SETTING(LIMITS, kList),
    SETTING(TEMPORARY_DIRECTORY, kText),
    SETTING(BY, kText),
    SETTING(THREADS, kInteger),
    SETTING(EXCLUDE, kList),
    SETTING(FAIL_ABOVE, kReal),
    SETTING(METRIC, kReal),
    SETTING(TOP, kInteger),
    SETTING(PERCENT_ABOVE, kReal),
    SETTING(EVENT, kText),
    SETTING(BY_INCLUSIVE, kFlag),
    SETTING(WIDTH, kInteger),
    SETTING(COLOUR, kFlag),
    SETTING(THREAD_ID, kInteger),
    SETTING(NESTING, kFlag),
    SETTING(ARGUMENTS, kFlag),
    SETTING(BATCH_ROWS, kInteger),
    SETTING(TITLE, kText),
    SETTING(TRACE_FORMAT, kText),
    SETTING(MINIMUM_DURATION, kInteger),
    SETTING(COLLAPSE_THREADS, kFlag),
    SETTING(MAX_SIZE, kInteger),
    SETTING(MAX_STACKS, kInteger),
    SETTING(MAX_FRAMES, kInteger),
    SETTING(MAX_NODES, kInteger),
    SETTING(FORCE_WIDTH, kInteger),
    SETTING(QUERY, kList),
    SETTING(STORE_FROM_ENVIRONMENT, kFlag),
    SETTING(ENDPOINT, kText),
    SETTING(REGION, kText),
    SETTING(PATH_STYLE, kFlag),
    SETTING(ACCESS_KEY_ID, kText),
    SETTING(SECRET_ACCESS_KEY, kText),
    SETTING(SESSION_TOKEN, kText),
    SETTING(STORAGE_CLASS, kText),
    SETTING(PART_BYTES, kInteger),
    SETTING(CA_BUNDLE, kText),
    SETTING(PROXY, kText),
    SETTING(NO_PROXY, kText),
    SETTING(NETWORK_TIMEOUT_MS, kInteger),
    SETTING(ATTEMPTS, kInteger),
    SETTING(RETRY_DELAY_MS, kInteger),
    SETTING(COMPRESS_LOCAL, kFlag),
    SETTING(PUBLIC_READ, kFlag),
    SETTING(BEARER_TOKEN, kText),
    SETTING(ANONYMOUS, kFlag),
    SETTING(INHERIT_ENVIRONMENT, kFlag),
    SETTING(ENVIRONMENT, kList),
    SETTING(WORKING_DIRECTORY, kText),
    SETTING(TIMEOUT_MS, kInteger),
    SETTING(STDIN, kText),
    SETTING(ITEMS, kFlag),
    SETTING(SHELL_TEXT, kText),
    SETTING(VALGRIND, kText),
    SETTING(VALGRIND_TOOL, kText),
    SETTING(VALGRIND_PRESET, kText),
    SETTING(VALGRIND_FLAGS, kList),
    SETTING(REGIONS, kFlag),
    SETTING(SIMULATE_CACHES, kFlag),
    SETTING(PASSED_VARIABLES, kList),
    SETTING(EXTRA_PATH, kList),
    SETTING(SKIPPED_CHILDREN, kList),
    SETTING(REPEATS, kInteger),
    SETTING(PERCENT_GATES, kList),
    SETTING(COUNT_GATES, kList),
    SETTING(REQUIRE_VERDICT, kFlag),
    SETTING(REMOVED, kList),
    SETTING(PREFIXES, kList),
    SETTING(SKIP_BAD, kFlag),
    SETTING(DELETE_INPUTS, kFlag),
    SETTING(NATIVE, kFlag),
    SETTING(MERGE_TOOL, kText),
    SETTING(MERGE_ARGUMENTS, kList),
    SETTING(COMPILER, kText),
    SETTING(TRAINING, kList),
    SETTING(FOLD_ABOVE_BYTES, kInteger),
    SETTING(STAGES, kList),
    SETTING(VARIABLES, kList),
    SETTING(DRY_RUN, kFlag),
    SETTING(RESTART, kFlag),
    SETTING(LOG_GROUPS, kText),
});

const Setting& FindSetting(int32_t option) {
  const auto found = std::ranges::find(kSettings, option, &Setting::option);
  if (found == kSettings.end()) {
    WrongCall("perfkit " PERFKIT_VERSION " has no option numbered " + std::to_string(option));
  }
  return *found;
}

std::map<int32_t, Options::Value>& ValuesFor(perfkit_options* options, int32_t option, Type type) {
  if (const Type wanted = FindSetting(option).type; wanted != type) {
    WrongCall(OptionName(option) + " takes perfkit_options_" +
              kSetters[static_cast<size_t>(wanted)]);
  }
  return Use(NAMED(options)).values;
}

}  // namespace

std::string OptionName(int32_t option) { return std::string(FindSetting(option).name); }

Settings::Settings(const perfkit_options* options) {
  static const Options defaults;
  options_ = options != nullptr ? &Use(NAMED(options)) : &defaults;
  if (options_->token) monitor_.cancel = *options_->token;
  if (options_->progress) {
    monitor_.on_progress = [report = options_->progress,
                            token = monitor_.cancel](const Progress& progress) {
      if (!report(progress)) token.Cancel();
    };
  }
}

ReadOptions Settings::ForReading() const {
  ReadOptions read = ForLaterReading();
  read.monitor = monitor_;
  return read;
}

ReadOptions Settings::ForLaterReading() const {
  ReadOptions read;
  Read(PERFKIT_OPTION_RECOVER, read.recover);
  Read(PERFKIT_OPTION_TEMPORARY_DIRECTORY, read.temporary_directory);
  Read(PERFKIT_OPTION_THREADS, read.threads);
  for (const std::string& limit : Get<Options::List>(PERFKIT_OPTION_LIMITS)) {
    Must(read.limits.Set(limit));
  }
  return read;
}

void Settings::Relay(int32_t stream, std::string_view bytes) const {
  if (options_->output && !options_->output(stream, bytes)) monitor_.cancel.Cancel();
}

std::vector<std::pair<std::string, std::string>> Settings::Assignments(int32_t option) const {
  std::vector<std::pair<std::string, std::string>> assignments;
  for (const std::string& item : Get<Options::List>(option)) {
    const size_t equals = item.find('=');
    if (equals == 0 || equals == std::string::npos) {
      WrongCall(OptionName(option) + " has '" + item + "', which is not NAME=VALUE");
    }
    assignments.emplace_back(item.substr(0, equals), item.substr(equals + 1));
  }
  return assignments;
}

}  // namespace perfkit::capi

using namespace perfkit;
using namespace perfkit::capi;

perfkit_status perfkit_token_new(perfkit_token** token, perfkit_error** error) {
  return Make(NAMED(token), error, [] { return CancelToken(); });
}

void perfkit_token_free(perfkit_token* token) { Free(token); }

void perfkit_token_cancel(const perfkit_token* token) {
  if (const CancelToken* held = Peek(token)) held->Cancel();
}

perfkit_status perfkit_options_new(perfkit_options** options, perfkit_error** error) {
  return Make(NAMED(options), error, [] { return Options(); });
}

void perfkit_options_free(perfkit_options* options) { Free(options); }

perfkit_status perfkit_options_set_flag(perfkit_options* options, int32_t option, int32_t value,
                                        perfkit_error** error) {
  return Guard(error, [&] { ValuesFor(options, option, Type::kFlag)[option] = value != 0; });
}

perfkit_status perfkit_options_set_integer(perfkit_options* options, int32_t option, int64_t value,
                                           perfkit_error** error) {
  return Guard(error, [&] {
    auto& values = ValuesFor(options, option, Type::kInteger);
    if (value < 0) WrongCall(OptionName(option) + " cannot be negative");
    values[option] = value;
  });
}

perfkit_status perfkit_options_set_real(perfkit_options* options, int32_t option, double value,
                                        perfkit_error** error) {
  return Guard(error, [&] {
    auto& values = ValuesFor(options, option, Type::kReal);
    if (!std::isfinite(value)) WrongCall(OptionName(option) + " must be a finite number");
    values[option] = value;
  });
}

perfkit_status perfkit_options_set_text(perfkit_options* options, int32_t option, const char* value,
                                        perfkit_error** error) {
  return Guard(error, [&] {
    std::string text = NotNull(NAMED(value));
    ValuesFor(options, option, Type::kText)[option] = std::move(text);
  });
}

perfkit_status perfkit_options_add_text(perfkit_options* options, int32_t option, const char* value,
                                        perfkit_error** error) {
  return Guard(error, [&] {
    std::string text = NotNull(NAMED(value));
    const auto list = ValuesFor(options, option, Type::kList).try_emplace(option, Options::List());
    std::get<Options::List>(list.first->second).push_back(std::move(text));
  });
}

perfkit_status perfkit_options_set_token(perfkit_options* options, const perfkit_token* token,
                                         perfkit_error** error) {
  return Guard(error, [&] { Use(NAMED(options)).token = UseIfGiven(NAMED(token)); });
}

perfkit_status perfkit_options_set_progress(perfkit_options* options, perfkit_progress_fn progress,
                                            void* context, perfkit_destroy_fn destroy,
                                            perfkit_error** error) {
  return Guard(error, [&] {
    const auto call = [progress, owned = OwnContext(context, destroy)](const Progress& step) {
      return progress(owned.get(), std::string(step.task).c_str(), step.done, step.total) == 0;
    };
    Use(NAMED(options)).progress = progress != nullptr ? std::function(call) : nullptr;
  });
}

perfkit_status perfkit_options_set_output(perfkit_options* options, perfkit_output_fn output,
                                          void* context, perfkit_destroy_fn destroy,
                                          perfkit_error** error) {
  return Guard(error, [&] {
    const auto call = [output, owned = OwnContext(context, destroy)](int32_t stream,
                                                                     std::string_view bytes) {
      return output(owned.get(), stream, bytes.data(), bytes.size()) == 0;
    };
    Use(NAMED(options)).output = output != nullptr ? std::function(call) : nullptr;
  });
}
