library_sources += files(
  'child.cc',
  'environment.cc',
  'invocation.cc',
  'launch.cc',
  'outcome.cc',
  'process.cc',
  'streams.cc',
)
