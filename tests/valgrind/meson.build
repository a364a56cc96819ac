test_sources += files(
  'command_test.cc',
  'run_test.cc',
)

test_sources += files(
  '../analysis/cost_comparison_test.cc',
  '../analysis/cost_summary_test.cc',
  '../parsers/callgrind/read_test.cc',
)
