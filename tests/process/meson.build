test_sources += files(
  'invocation_test.cc',
  'process_test.cc',
)
