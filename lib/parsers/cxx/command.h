// The commands of a C or C++ build.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace perfkit::cxx {

// The keys of RecordedStep::settings. A step lacks those that its command does not set.
inline constexpr const char* kProgramSetting = "program";
inline constexpr const char* kLanguageSetting = "language";  // "C" or "C++".
inline constexpr const char* kOptimizationSetting = "optimization";
inline constexpr const char* kLinkerSetting = "linker";
inline constexpr const char* kLtoSetting = "lto";
inline constexpr const char* kInstantiatesSetting = "pch-instantiate-templates";

bool IsHeader(std::string_view path);

// Splits as a POSIX shell does, and expands nothing. "&&", ";" and the like are words too.
std::vector<std::string> WordsOf(std::string_view command);

// The files that a compiler's -MD or -MMD lists.
std::vector<std::string> InputsInDepfile(std::string_view text);

// A call of a compiler, linker or archiver. Paths are as it spells them.
struct ToolCall {
  // The first among `words`, behind any launcher such as ccache.
  static std::optional<ToolCall> In(std::span<const std::string> words);

  // Where its traces are if it writes any, without regard to what perfkit adds.
  std::vector<std::string> Traces() const;

  std::vector<std::string> sources;
  std::string output;
  std::string depfile;
  std::string trace_path;  // A file or a folder, if it names one.
  bool asks_for_trace = false;
  bool stops_at_object = false;
  bool only_preprocesses = false;
  bool is_archiver = false;
  std::map<std::string, std::string> settings;
};

}  // namespace perfkit::cxx
