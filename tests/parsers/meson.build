test_sources += files(
  'build_file_test.cc',
  'callgrind/read_test.cc',
  'callgrind/saved_report_test.cc',
  'callgrind/writers_test.cc',
  'cxx_test.cc',
  'measureme/damage_test.cc',
  'measureme/reading_test.cc',
  'ninja_test.cc',
  'rust_outline_test.cc',
  'saved_summary_test.cc',
)
if has_clang_traces
  test_sources += files('clang_trace_test.cc')
endif
