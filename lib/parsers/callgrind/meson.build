library_sources += files(
  'body_parser.cc',
  'cost_line.cc',
  'file_parser.cc',
  'inclusive.cc',
  'part_builder.cc',
  'part_header.cc',
  'profile_builder.cc',
  'read.cc',
  'recognition.cc',
  'run_folder.cc',
  'saved_report.cc',
)
