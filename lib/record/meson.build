# It runs inside the user's build, where a sanitizer's runtime has no business.
stopwatch = executable(
  'stopwatch',
  'stopwatch.c',
  c_args: '-D_GNU_SOURCE',
  link_args: '-s',
  override_options: ['b_sanitize=none', 'b_coverage=false'],
)
library_sources += files('stopwatch.cc')
library_sources += custom_target(
  input: ['embed.py', stopwatch],
  output: 'stopwatch_program.cc',
  command: [find_program('python3'), '@INPUT@', '@OUTPUT@'],
)
subdir('cargo')
