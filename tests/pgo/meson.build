test_sources += files(
  'archive_test.cc',
  'fold_test.cc',
  'merge_test.cc',
  'pipeline_test.cc',
  'recipe_test.cc',
  'rustflags_test.cc',
  'statistics_test.cc',
)
