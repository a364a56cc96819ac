library_sources += files(
  'command.cc',
  'failure.cc',
  'host.cc',
  'judge.cc',
  'repeats.cc',
  'run.cc',
  'variables.cc',
  'workspace.cc',
)
