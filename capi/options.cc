#include "options.h"

#include <array>
#include <cmath>

#include "option_table.h"

namespace perfkit::capi {
namespace {

constexpr std::array kSetters = {"set_flag", "set_integer", "set_real", "set_text", "add_text"};

std::map<int32_t, Options::Value>& ValuesFor(perfkit_options* options, int32_t option,
                                             OptionType type) {
  const auto* entry = std::ranges::find(kOptionTable, option, &OptionEntry::option);
  if (entry == kOptionTable.end()) {
    WrongCall("perfkit " PERFKIT_VERSION " has no option numbered ", std::to_string(option));
  }
  if (entry->type != type) {
    WrongCall(Mention(option), " takes perfkit_options_",
              kSetters[static_cast<size_t>(entry->type)]);
  }
  return Use(NAMED(options)).values;
}

}  // namespace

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
      WrongCall(Mention(option), " has '", item, "', which is not NAME=VALUE");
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
  return Guard(error, [&] { ValuesFor(options, option, OptionType::kFlag)[option] = value != 0; });
}

perfkit_status perfkit_options_set_integer(perfkit_options* options, int32_t option, int64_t value,
                                           perfkit_error** error) {
  return Guard(error, [&] {
    auto& values = ValuesFor(options, option, OptionType::kInteger);
    if (value < 0) WrongCall(Mention(option), " cannot be negative");
    values[option] = value;
  });
}

perfkit_status perfkit_options_set_real(perfkit_options* options, int32_t option, double value,
                                        perfkit_error** error) {
  return Guard(error, [&] {
    auto& values = ValuesFor(options, option, OptionType::kReal);
    if (!std::isfinite(value)) WrongCall(Mention(option), " must be a finite number");
    values[option] = value;
  });
}

perfkit_status perfkit_options_set_text(perfkit_options* options, int32_t option, const char* value,
                                        perfkit_error** error) {
  return Guard(error, [&] {
    std::string text = NotNull(NAMED(value));
    ValuesFor(options, option, OptionType::kText)[option] = std::move(text);
  });
}

perfkit_status perfkit_options_add_text(perfkit_options* options, int32_t option, const char* value,
                                        perfkit_error** error) {
  return Guard(error, [&] {
    std::string text = NotNull(NAMED(value));
    const auto list =
        ValuesFor(options, option, OptionType::kList).try_emplace(option, Options::List());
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
