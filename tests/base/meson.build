test_sources += files(
  'compression_test.cc',
  'files_test.cc',
  'output_path_test.cc',
  'parallel_test.cc',
  'read_ahead_test.cc',
  'remedy_test.cc',
  'table_test.cc',
  'text_test.cc',
)
