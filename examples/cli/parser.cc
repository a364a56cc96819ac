#include "parser.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "absl/strings/str_join.h"

namespace perfkit::cli {
namespace {

using Kind = Argument::Kind;

// CLI11 splits a word like "[a,b]" into a list. A mark in front keeps such a file name whole; no
// real argument can hold that byte.
constexpr char kShield = '\0';

void Take(const Argument& argument, const std::string& word) {
  try {
    argument.take(word.starts_with(kShield) ? word.substr(1) : word);
  } catch (const Failure& failure) {
    WrongCall(argument.names.substr(argument.names.find(',') + 1) + ": " + failure.what());
  }
}

class HelpFormatter final : public CLI::Formatter {
 public:
  explicit HelpFormatter(std::string usage) : usage_(std::move(usage)) { column_width(34); }

  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
    return "\nUsage: " + usage_ + "\n";
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    const bool has_value = option->nonpositional() && option->get_items_expected_max() > 0;
    return has_value ? " " + option->get_type_name() : "";
  }

 private:
  std::string usage_;
};

void Register(CLI::App& app, const Argument& argument) {
  if (argument.kind == Kind::kFlag) {
    app.add_flag_callback(argument.names, [&argument] { Take(argument, ""); }, argument.help);
    return;
  }
  const auto take_all = [&argument](const CLI::results_t& words) {
    for (const std::string& word : words) Take(argument, word);
    return true;
  };
  CLI::Option* option = app.add_option(argument.names, take_all, argument.help);
  option->required(argument.required);
  option->type_name(argument.choices.empty() ? argument.value_name
                                             : absl::StrJoin(argument.choices, "|"));
  if (argument.repeats && argument.kind == Kind::kPositional) {
    option->expected(1, -1)->allow_extra_args();
  }
  if (argument.repeats) option->take_all();
}

}  // namespace

std::string Usage(const CommandInfo& command, const Arguments& arguments) {
  std::string usage = "perfkit " + std::string(command.name) + " [OPTIONS]";
  std::string trailing;
  for (const Argument& argument : arguments.all()) {
    const std::string name = argument.names.substr(0, argument.names.find(','));
    if (argument.kind == Kind::kTrailing) {
      trailing = argument.required ? " -- " + name + "..." : " [-- " + name + "...]";
    } else if (argument.kind == Kind::kPositional) {
      const std::string word = name + (argument.repeats ? "..." : "");
      usage += argument.required ? " " + word : " [" + word + "]";
    } else if (argument.required) {
      usage += " " + name + " " + argument.value_name;
    }
  }
  return usage + trailing;
}

std::optional<std::string> Parse(const CommandInfo& command, const Arguments& arguments,
                                 std::vector<std::string> words) {
  CLI::App app{std::string(command.summary), "perfkit " + std::string(command.name)};
  app.formatter(std::make_shared<HelpFormatter>(Usage(command, arguments)));
  app.set_help_flag("-h,--help", "Show this help");

  const Argument* trailing = nullptr;
  std::vector<std::string> trailing_words;
  for (const Argument& argument : arguments.all()) {
    if (argument.kind != Kind::kTrailing) {
      Register(app, argument);
      continue;
    }
    trailing = &argument;
    app.footer(argument.names + ": " + argument.help);
    if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
      trailing_words.assign(dashes + 1, words.end());
      words.erase(dashes, words.end());
    }
  }

  for (std::string& word : words) {
    if (word.starts_with('[')) word.insert(word.begin(), kShield);
  }
  std::ranges::reverse(words);  // CLI11 takes them from the back.
  const bool lacks_trailing = trailing != nullptr && trailing->required && trailing_words.empty();
  const std::string hint = "\nUsage: " + Usage(command, arguments);
  try {
    app.allow_extras(lacks_trailing);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    const std::string help = app.help();
    return help.substr(0, help.find_last_not_of('\n') + 1) + "\n";
  } catch (const CLI::ParseError& error) {
    WrongCall(error.what() + hint);
  }
  if (lacks_trailing) WrongCall(trailing->names + " is required, after '--'" + hint);
  for (const std::string& word : trailing_words) Take(*trailing, word);
  return std::nullopt;
}

}  // namespace perfkit::cli
