// Carries out a pipeline's actions, or only writes them down.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/pgo/pipeline.h"
#include "perfkit/process/process.h"
#include "pgo/pipeline/context/journal.h"
#include "pgo/pipeline/context/live_log.h"

namespace perfkit::pgo {

// Every effect of a stage goes through Do or Run. So the same code does the work, prints a dry run,
// checks the recipe beforehand, and tells whether a step has changed since it was last done.
class Session {
 public:
  using Body = std::function<absl::Status()>;

  // `options` must outlive the session.
  Session(const PipelineOptions& options, bool is_dry);

  // Whether actions are only being written down just now.
  bool is_dry() const { return is_dry_ || transcript_ != nullptr; }

  // A timed and titled part of the log. Steps do not nest.
  absl::Status Step(const std::string& title, const Body& body);

  // Skips `body` if `output` is there and the journal has `key` done with the same actions and the
  // same `inputs`, a text that stands for whatever else it depends on. `output` may be empty.
  absl::Status Once(const std::string& key, std::string_view inputs,
                    const std::filesystem::path& output, const Body& body);
  absl::Status Forget(const std::string& key);
  bool HasFinished(const std::string& key) const;

  // A fingerprint of all that `body` would do.
  absl::StatusOr<std::string> FingerprintOf(const Body& body);

  // Writes an action down, and then unless dry, does it.
  absl::Status Do(std::string description, const Body& action);
  absl::Status Run(const Invocation& invocation, ProcessOptions options = {});

  // The two halves of Run, for a command that is listed once and runs many times.
  void List(const Invocation& invocation);
  absl::StatusOr<ProcessOutcome> Execute(const Invocation& invocation, ProcessOptions options = {});

  void Warn(Diagnostic diagnostic);

  LiveLog& log() { return log_; }
  Journal& journal() { return journal_; }
  PipelineResult& result() { return result_; }

 private:
  void WriteDown(std::string action);

  const PipelineOptions* options_;
  bool is_dry_;
  std::string* transcript_ = nullptr;  // Set while a fingerprint is taken.
  LiveLog log_;
  Journal journal_;
  PipelineResult result_;
};

}  // namespace perfkit::pgo
