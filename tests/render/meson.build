test_sources += files(
  'flame_graph_test.cc',
  'folded_test.cc',
  'page_test.cc',
  'schedule_test.cc',
  'trace_test.cc',
  'view_test.cc',
)
