library_sources += files(
  'call_tree.cc',
  'unit.cc',
)
