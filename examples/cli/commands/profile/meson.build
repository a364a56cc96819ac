command_sources += files('commands.cc')
