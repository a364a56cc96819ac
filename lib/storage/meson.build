library_sources += files(
  'aws_profile.cc',
  'environment.cc',
  'key.cc',
  'local_store.cc',
  'no_network.cc',
  'open_store.cc',
  'url.cc',
)
