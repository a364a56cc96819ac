#include "valgrind/variables.h"

#include <ranges>

#include "base/text/text.h"

namespace perfkit::valgrind {
namespace {

// The arguments and variables lie at the top of the stack. Their size shifts every address below,
// and with it the paths that libc's string functions take, so padding brings it to a round number.
void PadToFixedSize(Environment& environment, const std::vector<std::string>& words) {
  constexpr std::string_view kPadding = "PERFKIT_PADDING";
  constexpr size_t kRoundSize = 4096;
  constexpr size_t kPerString = sizeof(char*) + 1;
  environment.Set(kPadding, "");
  size_t size = words.front().size();  // The program's name is there twice.
  for (const std::string& word : words) size += word.size() + kPerString;
  for (const auto& [name, value] : environment.variables()) {
    size += name.size() + 1 + value.size() + kPerString;
  }
  environment.Set(kPadding, std::string(kRoundSize - size % kRoundSize, '.'));
}

// Where each variable starts decides which cache lines the loader reads, and PATH is the one that
// differs from shell to shell. An entry that leads nowhere makes up its length.
void PadSearchPath(Environment& environment) {
  constexpr size_t kRoundSize = 512;
  std::string path = Cat(*environment.Get("PATH"), ":/nonexistent");
  path.append(kRoundSize - path.size() % kRoundSize, '/');
  environment.Set("PATH", path);
}

}  // namespace

Environment WithBenchmarkVariables(Environment environment, const ValgrindBenchmark& benchmark) {
  for (const auto& [name, value] : benchmark.set_variables.variables()) {
    environment.Set(name, value);
  }
  if (!environment.Get("PATH")) environment.Set("PATH", "/usr/bin:/bin");
  for (const std::filesystem::path& folder : std::views::reverse(benchmark.extra_path)) {
    environment.Prepend("PATH", folder.native());
  }
  return environment;
}

Environment RepeatableEnvironment(const ValgrindBenchmark& benchmark, const ValgrindHost& host,
                                  const std::vector<std::string>& words) {
  Environment fixed;
  fixed.Set("PYTHONHASHSEED", "0");
  fixed.Set("PYTHONDONTWRITEBYTECODE", "1");  // Or else a first run would do more than a second.
  fixed.Set("PERL_HASH_SEED", "0");
  const auto pass = [&](std::string_view name) {
    if (const auto value = benchmark.environment.Get(name)) fixed.Set(name, *value);
  };
  for (const char* name : {"PATH", "LD_LIBRARY_PATH", "VALGRIND_LIB"}) pass(name);
  for (const std::string& name : benchmark.passed_variables) pass(name);

  Environment environment = WithBenchmarkVariables(std::move(fixed), benchmark);
  if (!host.python_folder.empty()) environment.Prepend("PATH", host.python_folder.native());
  PadSearchPath(environment);
  PadToFixedSize(environment, words);
  return environment;
}

Environment CodSpeedEnvironment(const ValgrindBenchmark& benchmark, const ValgrindHost& host,
                                const std::filesystem::path& output_folder) {
  Environment environment = benchmark.environment;
  environment.Set("ARCH", host.architecture);
  environment.Set("CODSPEED_ENV", "runner");
  environment.Set("CODSPEED_PROFILE_FOLDER", output_folder.native());
  environment.Set("CODSPEED_RUNNER_MODE", "instrumentation");
  environment.Set("PYTHONHASHSEED", "0");
  environment.Set("PYTHON_PERF_JIT_SUPPORT", "0");
  // A free-threaded Python refuses to start with this allocator.
  if (!host.python_is_free_threaded) environment.Set("PYTHONMALLOC", "malloc");
  return WithBenchmarkVariables(std::move(environment), benchmark);
}

}  // namespace perfkit::valgrind
