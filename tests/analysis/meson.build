test_sources += files(
  'diff_test.cc',
  'items_test.cc',
  'profile_set_test.cc',
  'summarize_property_test.cc',
  'summarize_test.cc',
)
