command_sources += files('commands.cc', 'reading.cc')
