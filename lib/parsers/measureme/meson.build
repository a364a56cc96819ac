library_sources += files(
  'completeness.cc',
  'event_reader.cc',
  'labels.cc',
  'metadata_text.cc',
  'pages.cc',
  'profile.cc',
  'profile_set.cc',
  'profile_writer.cc',
  'string_index.cc',
  'string_reader.cc',
)
