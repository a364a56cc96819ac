// The environment that a benchmark runs in.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "perfkit/valgrind/command.h"

namespace perfkit::valgrind {

// The caller's environment with the benchmark's own variables and PATH.
Environment WithBenchmarkVariables(Environment environment, const ValgrindBenchmark& benchmark);

// `words` is the benchmark's command.
Environment RepeatableEnvironment(const ValgrindBenchmark& benchmark, const ValgrindHost& host,
                                  const std::vector<std::string>& words);

Environment CodSpeedEnvironment(const ValgrindBenchmark& benchmark, const ValgrindHost& host,
                                const std::filesystem::path& output_folder);

}  // namespace perfkit::valgrind
