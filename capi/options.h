// The one options handle, and how a call reads it into the library's options structs.
#pragma once

#include <algorithm>
#include <chrono>
#include <concepts>
#include <functional>
#include <initializer_list>
#include <map>
#include <variant>

#include "boundary.h"
#include "perfkit/base/read_options.h"

namespace perfkit::capi {

struct Options {
  using List = std::vector<std::string>;
  using Value = std::variant<bool, int64_t, double, std::string, List>;

  std::map<int32_t, Value> values;
  std::optional<CancelToken> token;
  // These return whether to go on. Either may be empty.
  std::function<bool(const Progress&)> progress;
  std::function<bool(int32_t stream, std::string_view bytes)> output;
};

// One call's view of its options, which may be null.
class Settings {
 public:
  explicit Settings(const perfkit_options* options);

  const Monitor& monitor() const { return monitor_; }
  // [read], with the monitor.
  ReadOptions ForReading() const;
  // [read], for a handle that outlives this call and so must not keep its monitor.
  ReadOptions ForLaterReading() const;
  // Passes a program's output to the caller's callback, if there is one.
  void Relay(int32_t stream, std::string_view bytes) const;

  // Leaves `field` at its default unless the option is set.
  template <typename Field>
  void Read(int32_t option, Field& field) const {
    const auto found = options_->values.find(option);
    if (found != options_->values.end()) Assign(option, found->second, field);
  }

  template <typename T>
  T Get(int32_t option, T value = {}) const {
    Read(option, value);
    return value;
  }

  // The "NAME=VALUE" items of a list.
  std::vector<std::pair<std::string, std::string>> Assignments(int32_t option) const;

  template <typename T>
  using Choices = std::initializer_list<std::pair<std::string_view, T>>;

  template <typename T>
  static T Meaning(int32_t option, const std::string& word, Choices<T> choices) {
    std::string words;
    for (const auto& [name, meaning] : choices) {
      if (name == word) return meaning;
      words.append(words.empty() ? "" : ", ").append(name);
    }
    WrongCall(Mention(option), " is '", word, "', and must be one of: ", words);
  }

  // The first choice is the default.
  template <typename T>
  T Choose(int32_t option, Choices<T> choices) const {
    return Meaning(option, Get(option, std::string(choices.begin()->first)), choices);
  }

 private:
  using Value = Options::Value;

  template <typename T>
  static void Assign(int32_t option, const Value& value, std::optional<T>& field) {
    Assign(option, value, field.emplace());
  }

  template <typename T>
  static void Assign(int32_t /*option*/, const Value& value, std::vector<T>& field) {
    field.assign(std::get<Options::List>(value).begin(), std::get<Options::List>(value).end());
  }

  template <typename T>
  static void Assign(int32_t option, const Value& value, T& field) {
    if constexpr (std::same_as<T, bool> || std::same_as<T, double>) {
      field = std::get<T>(value);
    } else if constexpr (std::integral<T>) {
      if (!std::in_range<T>(std::get<int64_t>(value))) WrongCall(Mention(option), " is too large");
      field = static_cast<T>(std::get<int64_t>(value));
    } else if constexpr (std::same_as<T, std::chrono::milliseconds>) {
      // As good as never, and yet a deadline that far off fits in a clock's nanoseconds.
      field = std::min<T>(T(std::get<int64_t>(value)), std::chrono::years(10));
    } else {
      field = std::get<std::string>(value);
    }
  }

  const Options* options_;
  Monitor monitor_;
};

}  // namespace perfkit::capi

struct perfkit_options : perfkit::capi::Handle<perfkit::capi::Options> {
  using Handle::Handle;
};

struct perfkit_token : perfkit::capi::Handle<perfkit::CancelToken> {
  using Handle::Handle;
};
