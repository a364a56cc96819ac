// What the watcher noted of each command and each call of a compiler.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "parsers/cxx/command.h"
#include "record/stopwatch.h"

namespace perfkit::cxx {

struct Note {
  bool is_ninjas() const { return !tool.empty() && !is_makes(); }
  bool is_makes() const { return tool.ends_with("make"); }
  // The words of the line that it gave a shell, or else its arguments.
  std::vector<std::string> Command() const;

  std::filesystem::path folder;    // Its own, which also takes its traces.
  std::optional<size_t> inside;    // The note of the command that it is a part of. An earlier one.
  std::string parent;              // Its process id.
  std::string tool;                // The ninja or make that started it, if one did.
  std::vector<std::string> flags;  // That tool's.
  std::string target;              // These three are of make's rule.
  std::vector<std::string> prerequisites;
  std::vector<std::string> order_only;
  std::string directory;
  std::vector<std::string> arguments;
  StopwatchReport times;

  // Of a compiler or archiver. One behind ccache is a part of ccache's note, and has none itself.
  std::optional<ToolCall> call;
  bool was_cached = false;
  bool is_clang = false;
  bool has_trace_beside = false;  // One that the command did not ask for.
};

// By their start. Those that did not end, and those of configuring, are left out.
absl::StatusOr<std::vector<Note>> ReadNotes(const std::filesystem::path& folder);

}  // namespace perfkit::cxx
