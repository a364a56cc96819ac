library_sources += files(
  'fdata_line.cc',
  'fdata_sum.cc',
)
