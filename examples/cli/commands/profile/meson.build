command_sources += files('commands.cc', 'summary_flags.cc')
if has_drivers
  command_sources += files('record.cc')
endif
