command_sources += files(
  'commands.cc',
  'summary_flags.cc',
)
