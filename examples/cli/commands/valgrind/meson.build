command_sources += files('commands.cc', 'compare.cc', 'costs.cc', 'report.cc')
if has_drivers
  command_sources += files('run.cc')
endif
