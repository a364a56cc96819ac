#include "pgo/pipeline/context/session.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/io/files.h"
#include "base/status.h"
#include "base/text/fingerprint.h"
#include "perfkit/base/quantity.h"

namespace perfkit::pgo {

Session::Session(const PipelineOptions& options, bool is_dry)
    : options_(&options),
      is_dry_(is_dry),
      log_(is_dry ? nullptr : options.log, options.log_groups) {}

absl::Status Session::Step(const std::string& title, const Body& body) {
  if (transcript_ != nullptr) return body();
  RETURN_IF_ERROR(options_->read.monitor.Check());
  result_.steps.push_back({.title = title});
  log_.BeginGroup(title);
  const auto start = std::chrono::steady_clock::now();
  const absl::Status status = body();
  if (is_dry_) return status;

  const uint64_t elapsed =
      std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
  result_.steps.back().nanoseconds = elapsed;
  log_.EndGroup(
      Cat(title, status.ok() ? ": done in " : ": stopped after ", FormatDuration(elapsed)));
  return status.ok() ? status : Reworded(status, Prose(title, ": ", status));
}

absl::StatusOr<std::string> Session::FingerprintOf(const Body& body) {
  std::string transcript;
  std::string* outer = std::exchange(transcript_, &transcript);
  const absl::Status status = body();
  transcript_ = outer;
  RETURN_IF_ERROR(status);
  return Fingerprint(transcript);
}

absl::Status Session::Once(const std::string& key, std::string_view inputs,
                           const std::filesystem::path& output, const Body& body) {
  if (transcript_ != nullptr) {
    *transcript_ += inputs;
    return body();
  }
  ASSIGN_OR_RETURN(std::string fingerprint,
                   FingerprintOf([&] { return Once(key, inputs, output, body); }));
  if (journal_.Get(key) == fingerprint && (is_dry_ || output.empty() || Exists(output))) {
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(journal_.Set(key, "started"));
  RETURN_IF_ERROR(body());
  return journal_.Set(key, std::move(fingerprint));
}

bool Session::HasFinished(const std::string& key) const {
  return !journal_.Get(key).empty() && journal_.Get(key) != "started";
}

absl::Status Session::Forget(const std::string& key) {
  return transcript_ != nullptr ? absl::OkStatus() : journal_.Forget(key);
}

void Session::WriteDown(std::string action) {
  if (transcript_ != nullptr) {
    *transcript_ += Cat(action, "\n");
    return;
  }
  log_.Say(action);
  result_.steps.back().actions.push_back(std::move(action));
}

absl::Status Session::Do(std::string description, const Body& action) {
  WriteDown(std::move(description));
  return is_dry() ? absl::OkStatus() : action();
}

void Session::List(const Invocation& invocation) {
  WriteDown("$ " + ShellForm(invocation, options_->environment));
}

absl::Status Session::Run(const Invocation& invocation, ProcessOptions options) {
  List(invocation);
  return is_dry() ? absl::OkStatus() : Execute(invocation, std::move(options)).status();
}

absl::StatusOr<ProcessOutcome> Session::Execute(const Invocation& invocation,
                                                ProcessOptions options) {
  options.monitor = options_->read.monitor.Silent();
  if (log_.shows_output()) options.tail_bytes = 0;
  options.on_output = [this, tap = std::move(options.on_output)](OutputStream stream,
                                                                 std::string_view bytes) {
    log_.Relay(bytes);
    if (tap) tap(stream, bytes);
  };
  ASSIGN_OR_RETURN(ProcessOutcome outcome, RunProcess(invocation, options));
  RETURN_IF_ERROR(CheckOutcome(outcome, invocation.arguments.front()));
  return outcome;
}

void Session::Warn(Diagnostic diagnostic) {
  if (std::ranges::find(result_.diagnostics, diagnostic) == result_.diagnostics.end()) {
    result_.diagnostics.push_back(std::move(diagnostic));
  }
}

}  // namespace perfkit::pgo
