test_sources += files(
  'argument_column_test.cc',
  'build_comparability_test.cc',
  'cost_comparison_test.cc',
  'cost_pairing_test.cc',
  'cost_summary_test.cc',
  'diff_test.cc',
  'items_test.cc',
  'profile_set_test.cc',
  'statistics_test.cc',
  'summarize_property_test.cc',
  'summarize_test.cc',
  'verdict_test.cc',
)
