library_sources += files(
  'call_tree.cc',
  'crate.cc',
  'figure.cc',
  'ledger.cc',
  'metadata.cc',
  'percent.cc',
  'recorded_build.cc',
  'summary.cc',
  'unit.cc',
)
