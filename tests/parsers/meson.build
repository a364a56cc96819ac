test_sources += files(
  'callgrind/read_test.cc',
  'measureme/damage_test.cc',
  'measureme/reading_test.cc',
  'saved_summary_test.cc',
)
