command_sources += files('commands.cc', 'doctor.cc', 'merge.cc', 'pipeline.cc')
