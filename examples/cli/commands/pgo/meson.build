command_sources += files('commands.cc', 'doctor.cc', 'inspect.cc', 'merge.cc', 'pipeline.cc')
