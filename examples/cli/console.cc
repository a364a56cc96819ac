#include "console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "perfkit/base/document.h"
#include "perfkit/base/quantity.h"

namespace perfkit::cli {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

const CancelToken interrupted;
volatile std::sig_atomic_t received_signal = 0;

void OnSignal(int number) {
  received_signal = number;
  interrupted.Cancel();
}

void CancelOn(int number) {
  struct sigaction action{};
  sigaction(number, nullptr, &action);
  if (action.sa_handler == SIG_IGN) return;  // As under nohup.
  action.sa_handler = OnSignal;
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  sigaction(number, &action, nullptr);
}

bool IsSet(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

bool TakesEscapes(int descriptor) {
  const char* terminal = std::getenv("TERM");
  return isatty(descriptor) == 1 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

// Spells out the control characters, C0 and C1, other than the tab.
void AppendHarmless(std::string& out, absl::string_view line) {
  for (size_t i = 0; i < line.size(); ++i) {
    const bool is_c1 = line[i] == '\xC2' && i + 1 < line.size() && (line[i + 1] & 0xE0) == 0x80;
    const auto byte = static_cast<unsigned char>(line[is_c1 ? ++i : i]);
    if (is_c1 || byte == 0x7F || (byte < ' ' && byte != '\t')) {
      absl::StrAppend(&out, "\\x", absl::Hex(byte, absl::kZeroPad2));
    } else {
      out += line[i];
    }
  }
}

// CSV, folded stacks and the like hold an input's names as they are, which must not steer a
// terminal. Only a whole line in bold, as headings are, keeps its escapes.
std::string ForTerminal(std::string_view bytes) {
  constexpr const char* kBold = "\x1b[1m";
  constexpr const char* kPlain = "\x1b[0m";
  std::string out;
  for (const absl::string_view line :
       absl::StrSplit(absl::string_view(bytes.data(), bytes.size()), '\n')) {
    absl::string_view inner = line;
    const bool is_bold = absl::ConsumePrefix(&inner, kBold) && absl::ConsumeSuffix(&inner, kPlain);
    if (is_bold) out += kBold;
    AppendHarmless(out, is_bold ? inner : line);
    if (is_bold) out += kPlain;
    out += '\n';
  }
  if (!out.empty()) out.pop_back();
  return out;
}

void WriteToStandardError(std::string_view bytes) {
  DescriptorSink(STDERR_FILENO, "standard error").Write(bytes).IgnoreError();
}

}  // namespace

Console::Console() : monitor_{.cancel = interrupted}, next_progress_(Clock::now() + 300ms) {
  out_.is_terminal = isatty(STDOUT_FILENO) == 1;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) CancelOn(number);
  if (TakesEscapes(STDERR_FILENO)) {
    monitor_.on_progress = [this](const Progress& progress) { ShowProgress(progress); };
  }
}

PrintOptions Console::PrintOptionsFor(Format format) {
  winsize size{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
  return {.format = format,
          .width = size.ws_col,
          .colour = TakesEscapes(STDOUT_FILENO) && !IsSet("NO_COLOR")};
}

void Console::Say(std::string_view line) {
  ClearProgress();
  DescriptorSink error(STDERR_FILENO, "standard error");
  WriteDocument({{Document::Paragraph{std::string(line)}}}, {}, error).IgnoreError();
}

void Console::Warn(const Diagnostics& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) Say("warning: " + diagnostic.message);
}

void Console::Relay(std::string_view bytes) {
  ClearProgress();
  WriteToStandardError(bytes);
}

void Console::EndIfSignalled() {
  ClearProgress();
  if (received_signal != 0) std::raise(received_signal);
}

absl::Status Console::StandardOutput::Write(std::string_view bytes) {
  console->ClearProgress();
  DescriptorSink out(STDOUT_FILENO, "standard output");
  absl::Status status = is_terminal ? out.Write(ForTerminal(bytes)) : out.Write(bytes);
  closed = closed || absl::IsAborted(status);
  return status;
}

void Console::ShowProgress(const Progress& progress) {
  if (Clock::now() < next_progress_) return;
  next_progress_ = Clock::now() + 100ms;

  std::string line = "\r" + std::string(progress.task) + " ";
  if (progress.total == 0) {
    line += FormatCount(progress.done);
  } else {
    constexpr size_t kCells = 25;
    const double share =
        std::min(1.0, static_cast<double>(progress.done) / static_cast<double>(progress.total));
    const auto full = static_cast<size_t>(share * kCells);
    line += "[" + std::string(full, '#') + std::string(kCells - full, ' ') + "] ";
    line += std::to_string(static_cast<int>(share * 100)) + "%";
  }
  WriteToStandardError(line + "\x1b[K");
  progress_shown_ = true;
}

void Console::ClearProgress() {
  if (std::exchange(progress_shown_, false)) WriteToStandardError("\r\x1b[K");
}

}  // namespace perfkit::cli
