#include "arguments.h"

#include <charconv>
#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "failure.h"
#include "perfkit/storage/open_store.h"

namespace perfkit::cli {

uint64_t ParseWholeNumber(const std::string& text, uint64_t largest) {
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || *end != '\0' || value > largest) {
    WrongCall("'" + text + "' is not a whole number from 0 to " + std::to_string(largest));
  }
  return value;
}

double ParseReal(const std::string& text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const std::string_view rest = end;
  if (error != std::errc() || (!rest.empty() && rest != "%") || !std::isfinite(value) ||
      value < 0) {
    WrongCall("'" + text + "' is not a number from 0 up, such as 2 or 0.5");
  }
  return value;
}

size_t ParseChoice(const std::string& text, const std::vector<std::string>& choices) {
  for (size_t i = 0; i < choices.size(); ++i) {
    if (absl::EqualsIgnoreCase(text, choices[i])) return i;
  }
  WrongCall("'" + text + "' is not one of " + absl::StrJoin(choices, ", "));
}

std::filesystem::path ParsePath(const std::string& text) {
  std::filesystem::path path = Must(LocalPath(text));
  // Later on, that number could be one of perfkit's own files.
  const bool is_descriptor =
      path.parent_path() == "/dev/fd" || path.parent_path() == "/proc/self/fd";
  if (is_descriptor && !std::filesystem::exists(path)) WrongCall(text + " is not open");
  return path;
}

Argument& Arguments::Flag(std::string names, std::function<void()> action, std::string help) {
  Argument& argument = Custom(
      std::move(names), "", [action = std::move(action)](const std::string&) { action(); },
      std::move(help));
  argument.kind = Argument::Kind::kFlag;
  return argument;
}

Argument& Arguments::Custom(std::string names, std::string value_name,
                            std::function<void(const std::string&)> take, std::string help) {
  return all_.emplace_back(Argument{.names = std::move(names),
                                    .value_name = std::move(value_name),
                                    .help = std::move(help),
                                    .repeats = true,
                                    .take = std::move(take)});
}

Argument& Arguments::Trailing(const std::string& name, std::vector<std::string>& target,
                              std::string help) {
  Argument& argument = Positional(name, target, std::move(help));
  argument.kind = Argument::Kind::kTrailing;
  return argument;
}

}  // namespace perfkit::cli
