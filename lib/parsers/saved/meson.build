library_sources += files(
  'estimated_runs.cc',
  'saved_summary.cc',
)
