library_sources += files(
  'saved_summary.cc',
)
