#include "completion.h"

#include <algorithm>
#include <set>
#include <string_view>

#include "absl/strings/str_split.h"

namespace perfkit::cli {
namespace {

using Kind = Argument::Kind;
using Words = std::span<const std::string>;

// The words that start with what has been typed, each one once.
class Offer {
 public:
  explicit Offer(std::string typed) : typed_(std::move(typed)) {}

  void Add(const std::string& word, std::string_view description = {}) {
    if (!word.starts_with(typed_) || !offered_.insert(word).second) return;
    answer_ += word + "\t" + std::string(description) + "\n";
  }

  const std::string& answer() const { return answer_; }

 private:
  std::string typed_;
  std::set<std::string> offered_;
  std::string answer_ = "words\n";
};

std::vector<std::string> NamesOf(const Argument& argument) {
  if (argument.kind != Kind::kFlag && argument.kind != Kind::kOption) return {};
  return absl::StrSplit(argument.names, ',');
}

// The option called `name` if it takes a value, else null.
const Argument* FindOption(const Arguments& arguments, const std::string& name) {
  for (const Argument& argument : arguments.all()) {
    if (argument.kind == Kind::kOption && std::ranges::count(NamesOf(argument), name) > 0) {
      return &argument;
    }
  }
  return nullptr;
}

bool Has(const Arguments& arguments, Kind kind) {
  return std::ranges::count(arguments.all(), kind, &Argument::kind) > 0;
}

std::string CompleteValue(const Argument& option, const std::string& typed) {
  const std::string& name = option.value_name;
  if (name == "DIR") return "folders\n";
  if (name == "FILE" || name == "PATH" || name == "INPUT") return "files\n";
  Offer offer(typed);
  for (const std::string& choice : option.choices) offer.Add(choice);
  return offer.answer();
}

std::string CompleteArguments(const Arguments& arguments, Words before, const std::string& typed) {
  if (std::ranges::count(before, "--") > 0) {
    return Has(arguments, Kind::kTrailing) ? "command\n" : "files\n";
  }
  if (const Argument* option = before.empty() ? nullptr : FindOption(arguments, before.back())) {
    return CompleteValue(*option, typed);
  }
  if (const size_t equals = typed.find('='); equals != std::string::npos) {
    if (const Argument* option = FindOption(arguments, typed.substr(0, equals))) {
      return CompleteValue(*option, typed.substr(equals + 1));
    }
  }
  if (!typed.starts_with('-') && Has(arguments, Kind::kPositional)) return "files\n";

  Offer offer(typed);
  for (const Argument& argument : arguments.all()) {
    for (const std::string& name : NamesOf(argument)) offer.Add(name, argument.help);
    if (argument.kind == Kind::kTrailing) offer.Add("--", argument.help);
  }
  offer.Add("--help", "Show this command's options");
  return offer.answer();
}

// `group` is empty, or the first word of some commands and a space.
std::string CompleteName(const std::vector<CommandInfo>& commands, const std::string& group,
                         const std::string& typed) {
  Offer offer(typed);
  for (const CommandInfo& command : commands) {
    if (!command.name.starts_with(group)) continue;
    const std::string_view rest = command.name.substr(group.size());
    const std::string word(rest.substr(0, rest.find(' ')));
    offer.Add(word, word == rest ? command.summary : "");
  }
  if (group.empty() && typed.starts_with('-')) {
    offer.Add("--help", "List the commands");
    offer.Add("--version", "Show the version");
  }
  return offer.answer();
}

}  // namespace

std::string Complete(const std::vector<CommandInfo>& commands, Words words) {
  if (words.empty()) return CompleteName(commands, "", "");
  const std::string& typed = words.back();
  Words before = words.first(words.size() - 1);
  if (!before.empty() && before.front() == "help") before = before.subspan(1);

  std::string name;
  for (size_t i = 0; i < before.size(); ++i) {
    name += before[i];
    const auto found = std::ranges::find(commands, name, &CommandInfo::name);
    if (found != commands.end()) {
      const auto command = found->create();
      Arguments arguments;
      command->Declare(arguments);
      return CompleteArguments(arguments, before.subspan(i + 1), typed);
    }
    name += ' ';
  }
  return CompleteName(commands, name, typed);
}

}  // namespace perfkit::cli
