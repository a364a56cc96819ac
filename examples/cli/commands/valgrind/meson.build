command_sources += files(
  'commands.cc',
  'compare.cc',
  'costs.cc',
  'report.cc',
  'run.cc',
)
