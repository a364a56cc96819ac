command_sources += files('commands.cc', 'flags.cc')
