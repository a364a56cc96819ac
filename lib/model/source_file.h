// A C or C++ file that a build reads.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace perfkit {

// How much of a name a file gives. Code that uses the name may need the most that any file gives.
enum class Provision : uint8_t { kDeclared, kDefined, kType };

// A name in a library's namespace has "::" in front, and so has a mention that may mean one.
struct SourceFile {
  struct Include {
    std::string spelled;  // With its quotes or angle brackets.
    uint64_t line = 0;
    // Those of the build's files that it may mean. Each compilation reads one, or none.
    std::vector<uint32_t> files;
    bool must_stay = false;  // It stands inside a declaration, or a comment asks to keep it.

    bool operator==(const Include&) const = default;
  };

  struct Definition {
    uint64_t line = 0;
    Provision provision = Provision::kDeclared;

    bool operator==(const Definition&) const = default;
  };

  std::string path;  // Absolute, and normal.
  bool is_own = false;
  std::optional<size_t> made_by;  // The step that generates it.

  // What a scan of its text found, if that could be read.
  bool is_scanned = false;
  std::vector<Include> includes;
  std::map<std::string, Definition> definitions;  // Only those that an own file mentions.
  std::map<std::string, uint64_t> mentions;       // In an own file: the first line of each.
  // The own files that define a macro which it tests, so that it cannot be read before them.
  std::vector<uint32_t> configured_by;
  bool may_run_at_start = false;  // An own file with an object whose constructor may do work.

  bool operator==(const SourceFile&) const = default;
};

}  // namespace perfkit
