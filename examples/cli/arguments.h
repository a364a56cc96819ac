// A subcommand's arguments as plain data, which the parser and the help are both made from.
#pragma once

#include <concepts>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace perfkit::cli {

struct Argument {
  enum class Kind : uint8_t { kFlag, kOption, kPositional, kTrailing };

  Kind kind = Kind::kOption;
  std::string names;       // "-o,--output", or "INPUT" for a positional argument.
  std::string value_name;  // "FILE"
  std::string help;
  bool required = false;
  bool repeats = false;
  std::vector<std::string> choices;
  // Takes one value. Throws Failure if it is bad.
  std::function<void(const std::string&)> take;

  Argument& Required(bool is_required = true) {
    required = is_required;
    return *this;
  }
};

// These throw Failure. A real may end in "%", and neither kind of number may be negative.
uint64_t ParseWholeNumber(const std::string& text, uint64_t largest);
double ParseReal(const std::string& text);
size_t ParseChoice(const std::string& text, const std::vector<std::string>& choices);
// Takes a file:// URL too, and refuses any other.
std::filesystem::path ParsePath(const std::string& text);

// A target is a string, a path, an integer or a double; an optional of one; or a vector of one,
// which lets the argument repeat.
class Arguments {
 public:
  Argument& Flag(std::string names, bool& target, std::string help) {
    return Flag(std::move(names), [&target] { target = true; }, std::move(help));
  }
  Argument& Flag(std::string names, std::function<void()> action, std::string help);

  template <typename Target>
  Argument& Option(std::string names, std::string value_name, Target& target, std::string help) {
    Argument& argument = Custom(
        std::move(names), std::move(value_name),
        [&target](const std::string& text) { Assign(target, text); }, std::move(help));
    argument.repeats = kIsVector<Target>;
    return argument;
  }

  // An option with its own parsing. It may repeat.
  Argument& Custom(std::string names, std::string value_name,
                   std::function<void(const std::string&)> take, std::string help);

  // An option that takes one of a few words, in any letter case.
  template <typename Target, typename Value = Target>
  Argument& Choice(std::string names, Target& target,
                   const std::vector<std::pair<std::string, Value>>& values, std::string help) {
    std::vector<std::string> words;
    words.reserve(values.size());
    for (const auto& value : values) words.push_back(value.first);
    Argument& argument = Custom(
        std::move(names), "",
        [&target, values, words](const std::string& text) {
          target = values[ParseChoice(text, words)].second;
        },
        std::move(help));
    argument.choices = std::move(words);
    argument.repeats = false;
    return argument;
  }

  // Required, unless told otherwise.
  template <typename Target>
  Argument& Positional(const std::string& name, Target& target, std::string help) {
    Argument& argument = Option(name, name, target, std::move(help)).Required();
    argument.kind = Argument::Kind::kPositional;
    return argument;
  }

  // Every word after "--", untouched. Required, unless told otherwise.
  Argument& Trailing(const std::string& name, std::vector<std::string>& target, std::string help);

  const std::deque<Argument>& all() const { return all_; }

 private:
  template <typename T>
  static constexpr bool kIsVector = requires(T list) { list.emplace_back(); };

  template <typename T>
  static void Assign(T& target, const std::string& text) {
    if constexpr (kIsVector<T>) {
      Assign(target.emplace_back(), text);
    } else if constexpr (requires { target.has_value(); }) {
      Assign(target.emplace(), text);
    } else if constexpr (std::integral<T>) {
      target = static_cast<T>(ParseWholeNumber(text, std::numeric_limits<T>::max()));
    } else if constexpr (std::floating_point<T>) {
      target = ParseReal(text);
    } else if constexpr (std::same_as<T, std::filesystem::path>) {
      target = ParsePath(text);
    } else {
      target = text;
    }
  }

  std::deque<Argument> all_;
};

}  // namespace perfkit::cli
