project(
  'google-benchmark',
  'cpp',
  version: '1.7.1',
  license: 'Apache-2.0',
  default_options: ['cpp_std=c++20', 'warning_level=0', 'werror=false'],
)

sources = files(
  'src/benchmark.cc',
  'src/benchmark_api_internal.cc',
  'src/benchmark_name.cc',
  'src/benchmark_register.cc',
  'src/benchmark_runner.cc',
  'src/check.cc',
  'src/colorprint.cc',
  'src/commandlineflags.cc',
  'src/complexity.cc',
  'src/console_reporter.cc',
  'src/counter.cc',
  'src/csv_reporter.cc',
  'src/json_reporter.cc',
  'src/perf_counters.cc',
  'src/reporter.cc',
  'src/sleep.cc',
  'src/statistics.cc',
  'src/string_util.cc',
  'src/sysinfo.cc',
  'src/timers.cc',
)
headers = declare_dependency(
  include_directories: include_directories('include', is_system: true),
  compile_args: '-DBENCHMARK_STATIC_DEFINE',
  dependencies: dependency('threads'),
)
google_benchmark = declare_dependency(
  link_with: static_library(
    'google-benchmark',
    sources,
    cpp_args: ['-w', '-DHAVE_POSIX_REGEX'],
    dependencies: headers,
  ),
  dependencies: headers,
)
meson.override_dependency('benchmark', google_benchmark, static: true)
