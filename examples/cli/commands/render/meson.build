command_sources += files('commands.cc', 'tree_input.cc')
