// Finds Valgrind and Python, and asks for their versions and abilities.

#include <algorithm>
#include <array>

#include "absl/strings/str_split.h"
#include "base/io/files.h"
#include "base/machine.h"
#include "base/status.h"
#include "perfkit/base/source.h"
#include "perfkit/valgrind/command.h"
#include "valgrind/failure.h"
#include "valgrind/tool.h"
#include "valgrind/variables.h"

namespace perfkit {
namespace valgrind {
namespace {

namespace fs = std::filesystem;

// The "#!" line, or nothing if the file is not a script.
std::string InterpreterLine(const fs::path& program) {
  const auto source = OpenFile(program);
  if (!source.ok()) return "";
  std::array<char, 256> scratch;
  const auto start = (*source)->Read(
      0, std::span(scratch).first(std::min<uint64_t>(scratch.size(), (*source)->size())));
  if (!start.ok() || !start->starts_with("#!")) return "";
  return std::string(start->substr(0, start->find('\n')));
}

// Empty if the path leads nowhere.
fs::path Canonical(const fs::path& path) {
  std::error_code error;
  return fs::canonical(path, error);
}

class Inspector {
 public:
  Inspector(const ValgrindBenchmark& benchmark, const Monitor& monitor)
      : benchmark_(&benchmark),
        environment_(WithBenchmarkVariables(benchmark.environment, benchmark)),
        options_{.timeout = std::chrono::minutes(1), .monitor = monitor} {}

  absl::StatusOr<ValgrindHost> Inspect() && {
    const fs::path& folder = benchmark_->working_directory;
    host_.architecture = ArchitectureName();
    host_.working_directory = Canonical(folder.empty() ? "." : folder);
    if (!IsFolder(host_.working_directory)) {
      return InFile(folder.native(), NotFound("the working directory is not there"));
    }
    RETURN_IF_ERROR(FindValgrind());
    RETURN_IF_ERROR(AskValgrind());
    benchmark_->preset == ValgrindPreset::kCodSpeed ? FindInterpreterObjects() : FindRealPython();
    RETURN_IF_ERROR(options_.monitor.Check());
    return std::move(host_);
  }

 private:
  absl::StatusOr<std::string> Ask(std::vector<std::string> words) const {
    return CaptureOutput({std::move(words), environment_, host_.working_directory}, options_);
  }

  // Nothing if the program is missing or fails.
  std::vector<std::string> AskForLines(std::vector<std::string> words) const {
    return absl::StrSplit(Ask(std::move(words)).value_or(""), '\n', absl::SkipEmpty());
  }

  absl::Status FindValgrind() {
    const auto found = FindProgram(benchmark_->valgrind, environment_);
    if (!found.ok()) {
      return Failed(NotFound("cannot find Valgrind: ", found.status().message()),
                    FailureKind::kNoValgrind);
    }
    // Debian's script adds variables that depend on the caller, and changes how C++ allocates.
    const auto behind = FindProgram(Cat(Canonical(*found), ".bin"), environment_);
    host_.valgrind = behind.ok() && !InterpreterLine(*found).empty() ? *behind : *found;
    return absl::OkStatus();
  }

  // Valgrind accepts any flag beside --help, so its abilities are read from the help itself.
  absl::Status AskValgrind() {
    const std::string program = host_.valgrind.native();
    const auto version = Ask({program, "--command-line-only=yes", "--tool=none", "--version"});
    if (absl::IsCancelled(version.status())) return version.status();
    if (!version.ok()) return Failed(version.status(), FailureKind::kValgrindFailed);
    host_.version = Trimmed(*version);
    if (!host_.version.starts_with("valgrind-")) {
      return Failed(InFile(program, NotFound("this program is not Valgrind")),
                    FailureKind::kNoValgrind);
    }
    const auto help = Ask(
        {program, "--command-line-only=yes", Cat("--tool=", ToolName(benchmark_->tool)), "--help"});
    host_.has_tool = help.ok();
    const auto offers = [&](const char* flag) {
      return help.ok() && help->find(flag) != std::string::npos;
    };
    host_.can_skip_objects = offers("--obj-skip");
    host_.can_start_late = offers("--instr-atstart") || offers("--instr-at-start");
    return absl::OkStatus();
  }

  // The name by which the benchmark would look Python up on PATH, or nothing.
  std::string PythonName() const {
    std::string text = benchmark_->shell_text;
    if (!benchmark_->arguments.empty()) {
      const auto program =
          FindProgram(benchmark_->arguments[0], environment_, host_.working_directory);
      text = Cat(ShellForm(benchmark_->arguments), " ", InterpreterLine(program.value_or("")));
    }
    for (const absl::string_view word : absl::StrSplit(text, absl::ByAnyChar(" \t\r\n;|&('\""))) {
      const std::string_view name = ToStd(word);
      constexpr std::string_view kPython = "python";
      if (name.starts_with(kPython) &&
          name.find_first_not_of("0123456789.t", kPython.size()) == std::string_view::npos) {
        return std::string(name);
      }
    }
    return "";
  }

  // A version manager's script would start dozens of processes, and all would be counted.
  void FindRealPython() {
    const auto python = FindProgram(PythonName(), environment_, host_.working_directory);
    if (!python.ok() || InterpreterLine(*python).empty()) return;
    const auto lines = AskForLines({*python, "-c", "import sys; print(sys.executable)"});
    if (!lines.empty()) host_.python_folder = fs::path(lines.back()).parent_path();
  }

  void FindInterpreterObjects() {
    constexpr const char* kQuestion =
        "from sysconfig import get_config_var as get\n"
        "print(get('Py_GIL_DISABLED'))\n"
        "print('%s/%s' % (get('LIBDIR'), get('INSTSONAME')))";
    for (const std::string& python :
         {PythonName(), std::string("python"), std::string("python3")}) {
      const auto lines = AskForLines({python, "-c", kQuestion});
      if (lines.size() != 2) continue;
      host_.python_is_free_threaded = lines[0] == "1";
      AddObject(lines[1]);
      break;
    }
    for (const std::string& line : AskForLines({"node", "-p", "process.execPath"})) AddObject(line);
  }

  void AddObject(const fs::path& path) {
    fs::path object = Canonical(path);
    if (!object.empty()) host_.interpreter_objects.push_back(std::move(object));
  }

  const ValgrindBenchmark* benchmark_;
  Environment environment_;
  ProcessOptions options_;
  ValgrindHost host_;
};

}  // namespace
}  // namespace valgrind

absl::StatusOr<ValgrindHost> InspectValgrindHost(const ValgrindBenchmark& benchmark,
                                                 const Monitor& monitor) {
  return valgrind::Inspector(benchmark, monitor).Inspect();
}

}  // namespace perfkit
