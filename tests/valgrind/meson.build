test_sources += files(
  'command_test.cc',
  'run_test.cc',
)
