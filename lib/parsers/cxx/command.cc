#include "parsers/cxx/command.h"

#include <algorithm>
#include <initializer_list>

#include "absl/strings/str_split.h"
#include "base/text/path_text.h"
#include "base/text/text.h"

namespace perfkit::cxx {
namespace {

constexpr std::string_view kOperators = "&|;<>()";

bool IsAmong(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

bool EndsCommand(std::string_view word) {
  return !word.empty() && word.find_first_not_of(kOperators) == std::string_view::npos;
}

// "clang++" for "/usr/bin/x86_64-linux-gnu-clang++-19" and for "C:\bin\clang++.exe".
std::string ToolName(std::string_view word) {
  std::string name = Lowercase(FileNameOf(NormalPath(word)));
  if (name.ends_with(".exe") || name.starts_with("ld.")) name = WithoutExtension(name);
  if (name.ends_with("-posix") || name.ends_with("-win32")) name.erase(name.rfind('-'));
  name.erase(name.find_last_not_of("0123456789.-") + 1);
  return name.substr(name.rfind('-') + 1);
}

bool IsTool(const std::string& word) {
  return !word.starts_with('-') && word.find('=') == std::string::npos &&
         IsAmong(ToolName(word), {"cc", "c++", "gcc", "g++", "clang", "clang++", "cl", "icx",
                                  "icpx", "emcc", "em++", "nvcc", "ar", "ld"});
}

std::string_view ExtensionOf(std::string_view path) {
  return path.substr(WithoutExtension(path).size());
}

bool IsSource(std::string_view path) {
  return IsHeader(path) ||
         IsAmong(Lowercase(ExtensionOf(path)),
                 {".c", ".cc", ".cpp", ".cxx", ".c++", ".cppm", ".cu", ".m", ".mm", ".s"});
}

bool TakesValue(std::string_view flag) {
  return IsAmong(flag, {"-o", "-MF", "-MT", "-MQ", "-x", "-I", "-D", "-U", "-include", "-imacros",
                        "-isystem", "-include-pch", "-Xlinker"});
}

void ReadFlag(std::string_view flag, ToolCall& call) {
  const std::string_view name = flag.substr(0, flag.find('='));
  const std::string value(flag.substr(std::min(name.size() + 1, flag.size())));
  call.stops_at_object |= IsAmong(flag, {"-c", "/c", "-S"});
  call.only_preprocesses |= IsAmong(flag, {"-E", "-M", "-MM"});
  if (flag.starts_with("-O")) call.settings[kOptimizationSetting] = flag;
  if (name == "-fuse-ld" || name == "--ld-path") call.settings[kLinkerSetting] = value;
  if (name == "-flto") call.settings[kLtoSetting] = value;
  if (flag == Cat("-f", kInstantiatesSetting)) call.settings[kInstantiatesSetting] = "yes";
  if (IsAmong(name, {"-ftime-trace", "--time-trace", "--time-trace-file"})) {
    call.asks_for_trace = true;
    if (!value.empty()) call.trace_path = value;
  }
  if (flag.starts_with("-Wp,-M")) call.depfile = flag.substr(flag.rfind(',') + 1);
  if (!flag.starts_with("-Wl,")) return;
  for (const absl::string_view each : absl::StrSplit(ToAbsl(flag.substr(4)), ',')) {
    if (ToStd(each).starts_with("--time-trace")) ReadFlag(ToStd(each), call);
  }
}

void ReadArguments(std::span<const std::string> words, ToolCall& call) {
  bool lists_headers = false;
  for (size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    ReadFlag(word, call);
    lists_headers |= word == "-MD" || word == "-MMD";
    if (TakesValue(word) && at + 1 < words.size()) {
      at += words[at + 1] == "-Xclang" && at + 2 < words.size() ? 2 : 1;
      if (word == "-o") call.output = words[at];
      if (word == "-MF") call.depfile = words[at];
    } else if (word.starts_with("-o") || word.starts_with("/Fo")) {
      call.output = word.substr(word[0] == '-' ? 2 : 3);
    } else if (!word.starts_with('-') && IsSource(word)) {
      call.sources.push_back(word);
    }
  }
  if (call.sources.empty()) return;
  const std::string& source = call.sources.front();
  if (call.output.empty())
    call.output = call.stops_at_object ? Cat(WithoutExtension(FileNameOf(source)), ".o") : "a.out";
  if (lists_headers && call.depfile.empty())
    call.depfile = Cat(WithoutExtension(call.output), ".d");
  call.stops_at_object |= IsHeader(source);
  call.settings[kLanguageSetting] = source.ends_with(".c") ? "C" : "C++";
}

}  // namespace

bool IsHeader(std::string_view path) {
  return IsAmong(ExtensionOf(path), {".h", ".hh", ".hpp", ".hxx"});
}

std::vector<std::string> WordsOf(std::string_view command) {
  std::vector<std::string> words;
  enum class In : uint8_t { kGap, kWord, kOperator } in = In::kGap;
  char quote = 0;
  for (size_t at = 0; at < command.size(); ++at) {
    char byte = command[at];
    In now = In::kWord;
    if (quote == 0 && (byte == ' ' || byte == '\t' || byte == '\n')) now = In::kGap;
    if (quote == 0 && kOperators.find(byte) != std::string_view::npos) now = In::kOperator;
    if (std::exchange(in, now) != now && now != In::kGap) words.emplace_back();
    if (now == In::kGap) continue;
    if (quote == 0 ? byte == '\'' || byte == '"' : byte == quote) {
      quote = quote == 0 ? byte : '\0';
      continue;
    }
    // Before a letter or a dot it stays, since Windows has it in paths.
    constexpr std::string_view kEscaped = " \t\n\\\"'$&|;<>()#";
    if (byte == '\\' && quote != '\'' && at + 1 < command.size() &&
        kEscaped.find(command[at + 1]) != std::string_view::npos) {
      byte = command[++at];
    }
    words.back() += byte;
  }
  return words;
}

std::vector<std::string> InputsInDepfile(std::string_view text) {
  std::vector<std::string> inputs(1);
  bool has_colon = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    const char next = at + 1 < text.size() ? text[at + 1] : '\n';
    const bool ends_line = next == '\n' || next == '\r';
    if (byte == '\n' && has_colon) break;  // The rules of -MP follow.
    if (byte == ':' && !has_colon && (ends_line || next == ' ')) {
      has_colon = true;
      inputs = {""};
    } else if ((byte == '\\' && (next == ' ' || next == '#')) || (byte == '$' && next == '$')) {
      inputs.back() += text[++at];
    } else if (byte == '\\' && ends_line) {
      at = std::min(text.find('\n', at), text.size());
      inputs.emplace_back();
    } else if (byte == ' ' || byte == '\t' || byte == '\r') {
      inputs.emplace_back();
    } else {
      inputs.back() += byte;
    }
  }
  std::erase_if(inputs, [&](const std::string& input) { return input.empty() || !has_colon; });
  return inputs;
}

std::optional<ToolCall> ToolCall::In(std::span<const std::string> words) {
  const auto program = std::ranges::find_if(words, IsTool);
  if (program == words.end()) return std::nullopt;
  const std::span arguments(program + 1, std::find_if(program, words.end(), EndsCommand));
  ToolCall call{.is_archiver = ToolName(*program) == "ar",
                .settings = {{kProgramSetting, std::string(FileNameOf(NormalPath(*program)))}}};
  if (!call.is_archiver) {
    ReadArguments(arguments, call);
  } else if (const auto archive = std::ranges::find(arguments, ".a", ExtensionOf);
             archive != arguments.end()) {
    call.output = *archive;
  }
  return call.output.empty() ? std::nullopt : std::optional(call);
}

std::vector<std::string> ToolCall::Traces() const {
  std::vector<std::string> traces;
  const std::string object = NormalPath(output);
  const auto add = [&](const std::string& usual) {
    traces.push_back(trace_path.empty() ? usual : Cat(trace_path, "/", FileNameOf(usual)));
  };
  if (!trace_path.empty()) traces.push_back(trace_path);
  add(stops_at_object ? Cat(WithoutExtension(object), ".json") : Cat(object, ".time-trace"));
  if (stops_at_object) return traces;
  for (const std::string& source : sources)
    add(Cat(object, "-", WithoutExtension(FileNameOf(source)), ".json"));
  return traces;
}

}  // namespace perfkit::cxx
