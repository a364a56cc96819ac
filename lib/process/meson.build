library_sources += files(
  'child.cc',
  'descendants.cc',
  'environment.cc',
  'invocation.cc',
  'launch.cc',
  'lifeline.cc',
  'outcome.cc',
  'process.cc',
  'streams.cc',
)
