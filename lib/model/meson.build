library_sources += files(
  'call_tree.cc',
  'crate.cc',
  'metadata.cc',
  'summary.cc',
  'unit.cc',
)
