library_sources += files(
  'command.cc',
  'coverage.cc',
  'failure.cc',
  'file_keeper.cc',
  'host.cc',
  'judge.cc',
  'log.cc',
  'processes.cc',
  'repeats.cc',
  'run.cc',
  'variables.cc',
  'workspace.cc',
)
