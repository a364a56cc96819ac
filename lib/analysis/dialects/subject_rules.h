// The part of a dialect for a compiler whose events each name what they work on. Their time needs
// no sharing out, as that under ItemRules does.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace perfkit {

// What the first argument of an event is.
enum class Subject : uint8_t {
  kNothing,
  kHeader,
  kClassInstance,     // That the event instantiates.
  kFunctionInstance,  // The same.
  kDeclaration,
  kFunction,  // That the event makes code for.
  kSymbol,    // The same, as the back end spells it.
};

struct NamedItem {
  std::string family;  // Without template arguments and parameters.
  // For an instance of a template: its name up to its last arguments, such as "Table<int>".
  std::string instance;
};

struct SubjectRules {
  static constexpr size_t kMostPhases = 10;

  struct LabelFacts {
    Subject subject = Subject::kNothing;
    std::optional<uint8_t> phase;  // In `phases`. Without one, it is that of the event around it.
  };

  std::span<const std::string_view> phases;
  LabelFacts (*facts_of)(std::string_view label);
  std::optional<NamedItem> (*item_in)(Subject subject, std::string_view argument);
  std::string_view (*module_of)(std::string_view family);
};

}  // namespace perfkit
