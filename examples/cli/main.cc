// The perfkit command: finds the subcommand, runs it, and turns its outcome into an exit status.

#include <malloc.h>

#include <algorithm>
#include <new>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "command.h"
#include "completion.h"
#include "manual.h"
#include "parser.h"
#include "perfkit/config.h"

namespace perfkit::cli {
namespace {

using Words = std::vector<std::string>;

std::vector<CommandInfo> AllCommands() {
  std::vector<CommandInfo> commands;
  const auto add = [&](const auto& more) {
    commands.insert(commands.end(), more.begin(), more.end());
  };
  add(ProfileCommands());
  add(RenderCommands());
  add(StoreCommands());
  add(HistoryCommands());
  add(ValgrindCommands());
#if PERFKIT_HAS_DRIVERS
  add(PgoCommands());
#endif
  return commands;
}

// Lists the commands whose names start with `prefix`. Empty if there are none.
std::string Overview(const std::vector<CommandInfo>& commands, const std::string& prefix) {
  constexpr size_t kNameWidth = 20;
  std::string list;
  for (const CommandInfo& command : commands) {
    if (!command.name.starts_with(prefix)) continue;
    std::string name(command.name);
    name.resize(std::max(kNameWidth, name.size() + 1), ' ');
    list += "  " + name + std::string(command.summary) + "\n";
  }
  if (list.empty()) return list;
  return "Usage: perfkit COMMAND [OPTIONS]\n\nCommands:\n" + list +
         "\nRun 'perfkit COMMAND --help' for its options, or 'perfkit --version'.\n";
}

ExitStatus Print(Console& console, const std::string& text) {
  Must(console.out().Write(text));
  return ExitStatus::kDone;
}

ExitStatus RunCommand(const CommandInfo& info, Words words, Console& console) {
  const auto command = info.create();
  Arguments arguments;
  command->Declare(arguments);
  if (const auto help = Parse(info, arguments, std::move(words))) return Print(console, *help);
  return command->Run(console);
}

// For words that name no command: help if that was asked for, and else what there is to choose.
ExitStatus Guide(const std::vector<CommandInfo>& commands, const Words& words, Console& console) {
  const std::string group = words.empty() ? "" : Overview(commands, words[0] + " ");
  const std::string overview = group.empty() ? Overview(commands, "") : group;
  const size_t known = group.empty() ? 0 : 1;
  if (words.size() > known) {
    const std::string& word = words[known];
    if (word == "-h" || word == "--help") return Print(console, overview);
    if (word == "--version") return Print(console, "perfkit " PERFKIT_VERSION "\n");
    console.Say("error: there is no command '" + (known == 1 ? words[0] + " " : "") + word + "'");
  }
  console.Relay(overview);
  return ExitStatus::kWrongCall;
}

ExitStatus Dispatch(Words words, Console& console) {
  const std::vector<CommandInfo> commands = AllCommands();
  const std::string first = words.empty() ? "" : words.front();
  if (first == "--man-page") return Print(console, ManPage(commands));
  if (first == "--complete") {
    return Print(console, Complete(commands, {words.begin() + 1, words.end()}));
  }
  if (first == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  std::string name;
  for (auto word = words.begin(); word != words.end() && word != words.begin() + 2; ++word) {
    name += (name.empty() ? "" : " ") + *word;
    const auto found = std::ranges::find(commands, name, &CommandInfo::name);
    if (found != commands.end()) return RunCommand(*found, {word + 1, words.end()}, console);
  }
  return Guide(commands, words, console);
}

ExitStatus Report(const char* error, ExitStatus status, Console& console) {
  console.EndIfSignalled();
  if (console.is_out_closed()) return ExitStatus::kDone;
  const Words lines = absl::StrSplit(std::string("error: ") + error, '\n');
  for (const std::string& line : lines) console.Say(line);
  return status;
}

ExitStatus Main(Words words) {
  Console console;
  try {
    const ExitStatus status = Dispatch(std::move(words), console);
    console.EndIfSignalled();
    return status;
  } catch (const Failure& failure) {
    return Report(failure.what(), failure.exit_status(), console);
  } catch (const std::bad_alloc&) {
    return Report("out of memory; allow more, or use fewer threads with -j", ExitStatus::kFailed,
                  console);
  } catch (const std::exception& error) {
    return Report(error.what(), ExitStatus::kFailed, console);
  }
}

}  // namespace
}  // namespace perfkit::cli

// NOLINTNEXTLINE(bugprone-exception-escape): only running out of memory twice gets this far.
int main(int argc, char** argv) {
#ifdef __GLIBC__
  // Left to itself, glibc soon keeps large blocks too, and a report then takes a fifth more memory.
  mallopt(M_MMAP_THRESHOLD, 512 << 10);  // NOLINT(concurrency-mt-unsafe): there is one thread.
#endif
  return static_cast<int>(perfkit::cli::Main({argv + 1, argv + argc}));
}
