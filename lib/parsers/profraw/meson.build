library_sources += files(
  'fold.cc',
  'profile_header.cc',
  'profile_sum.cc',
  'raw_profile.cc',
  'text_profile.cc',
)
