test_sources += files(
  'build_file_test.cc',
  'callgrind/read_test.cc',
  'callgrind/saved_report_test.cc',
  'callgrind/writers_test.cc',
  'measureme/damage_test.cc',
  'measureme/reading_test.cc',
  'rust_outline_test.cc',
  'saved_summary_test.cc',
)
