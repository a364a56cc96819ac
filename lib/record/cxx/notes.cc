#include "record/cxx/notes.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/str_split.h"
#include "base/containers.h"
#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/status.h"
#include "base/text/path_text.h"
#include "base/text/utf8.h"
#include "parsers/cxx/layout.h"

namespace perfkit::cxx {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// In the order that watcher.c writes them in.
enum Fact : uint8_t {
  kInside,
  kParent,
  kTool,
  kToolsArguments,
  kMakeFlags,
  kRule,
  kProgram,
  kTracePlace,
  kDirectory,
  kFactCount,
};

struct Written {
  Note note;
  std::string inside;
};

Words Split(const std::string& text) { return absl::StrSplit(text, ' ', absl::SkipEmpty()); }

// "TARGET PREREQUISITE... | ORDER_ONLY..."
void ReadRule(const std::string& text, Note& note) {
  const Words words = Split(text);
  const auto bar = std::ranges::find(words, "|");
  if (bar == words.begin() || bar == words.end()) return;
  note.target = words.front();
  note.prerequisites.assign(words.begin() + 1, bar);
  note.order_only.assign(bar + 1, words.end());
}

std::optional<Written> Read(const fs::path& folder) {
  const auto times = StopwatchReport::Parse(ReadFile(folder / "times").value_or(""));
  Words words = absl::StrSplit(ToValidUtf8(ReadFile(folder / "call").value_or("")), '\0');
  words.pop_back();
  if (!times || times->end < times->start || words.size() <= kFactCount) return std::nullopt;
  Note note{.folder = folder,
            .parent = words[kParent],
            .tool = words[kTool],
            .flags = Split(words[kToolsArguments]),
            .directory = words[kDirectory],
            .arguments = {words.begin() + kFactCount, words.end()},
            .times = *times,
            .is_clang = words[kProgram].starts_with("clang"),
            .has_trace_beside = !words[kTracePlace].empty()};
  if (note.is_makes()) {
    Append(note.flags, Split(words[kMakeFlags]));
    ReadRule(words[kRule], note);
  }
  if (!words[kProgram].empty()) note.call = ToolCall::In(note.arguments);
  if (note.call && (note.call->only_preprocesses || note.call->output == "/dev/null"))
    note.call.reset();
  note.was_cached = words[kProgram] == "ccache" && note.call && note.call->stops_at_object &&
                    Exists(PathFrom(note.directory, note.call->output));
  return Written{std::move(note), words[kInside]};
}

// make runs $(shell ...) as it does a recipe, but for no target.
bool IsOfConfiguring(const Note& note) {
  return IsOfProbe(note.directory) || (note.call && IsOfProbe(note.call->output)) ||
         (note.is_makes() && note.target.empty());
}

}  // namespace

Words Note::Command() const {
  const bool is_shell = arguments.size() > 2 && arguments.front().ends_with("sh") &&
                        arguments[arguments.size() - 2].ends_with('c');
  return is_shell ? WordsOf(arguments.back()) : arguments;
}

absl::StatusOr<std::vector<Note>> ReadNotes(const fs::path& folder) {
  ASSIGN_OR_RETURN(const Words names, NamesIn(folder));
  std::vector<Written> written;
  for (const std::string& name : names) {
    if (std::optional<Written> one = Read(folder / name)) written.push_back(*std::move(one));
  }
  std::ranges::stable_sort(written, {}, [](const Written& each) { return each.note.times.start; });

  std::vector<Note> notes;
  std::map<std::string, std::optional<size_t>> places;  // Nothing for one that is left out.
  for (auto& [note, inside] : written) {
    const auto outer = places.find(inside);
    const bool is_left_out = IsOfConfiguring(note) || (outer != places.end() && !outer->second);
    if (outer != places.end()) note.inside = outer->second;
    std::optional<size_t>& place = places[note.folder.filename()];
    if (note.inside && notes[*note.inside].call) {
      Note& cache = notes[*note.inside];
      place = note.inside;
      if (!note.call) continue;
      cache.folder = note.folder;
      cache.was_cached = note.was_cached;
      cache.is_clang = note.is_clang;
      cache.has_trace_beside = note.has_trace_beside;
    } else if (!is_left_out && (note.call || !note.tool.empty())) {
      place = notes.size();
      notes.push_back(std::move(note));
    } else if (note.call && note.has_trace_beside) {
      RemoveAll(PathFrom(note.directory, note.call->Traces().front())).IgnoreError();
    }
  }
  return notes;
}

}  // namespace perfkit::cxx
