# These two run inside the user's build, where a sanitizer's runtime has no business.
in_users_build = {
  'c_args': '-D_GNU_SOURCE',
  'link_args': '-s',
  'gnu_symbol_visibility': 'hidden',
  'override_options': ['b_sanitize=none', 'b_coverage=false'],
}
foreach function, target : {
  'StopwatchProgram': executable('stopwatch', 'stopwatch.c', 'timing.c', kwargs: in_users_build),
  'WatcherLibrary': shared_module(
    'watcher',
    'cxx/watcher/compiler_flags.c',
    'cxx/watcher/response_files.c',
    'cxx/watcher/variables.c',
    'cxx/watcher/watcher.c',
    'timing.c',
    kwargs: in_users_build,
  ),
}
  library_sources += custom_target(
    input: ['embed.py', target],
    output: function + '.cc',
    command: [find_program('python3'), '@INPUT@', '@OUTPUT@', function],
  )
endforeach
library_sources += files(
  'cxx/notes.cc',
  'cxx/recorder.cc',
  'cxx/tasks.cc',
  'cxx/traces.cc',
  'record.cc',
  'recording_files.cc',
  'result.cc',
  'stopwatch.cc',
)
subdir('cargo')
