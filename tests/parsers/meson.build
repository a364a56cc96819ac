test_sources += files(
  'measureme/damage_test.cc',
  'measureme/reading_test.cc',
  'saved_summary_test.cc',
)
