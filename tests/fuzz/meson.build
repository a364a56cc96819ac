# libFuzzer targets. As tests, they replay their corpus.
fuzzer_names = ['build', 'callgrind', 'cxx', 'elf', 'fdata', 'gcov', 'history', 'measureme', 'ninja', 'profraw', 'rust', 'saved', 'snappy']
if has_clang_traces
  fuzzer_names += 'trace'
endif
if has_drivers
  fuzzer_names += 'recipe'
endif
if has_network
  fuzzer_names += 's3'
endif

fuzzer_settings = {
  'include_directories': [private_includes, include_directories('..')],
  'dependencies': [perfkit_dep, library_headers],
  # Only the library's branches should steer the search.
  'cpp_args': '-fno-sanitize=fuzzer-no-link',
}
fuzzer_checks = static_library('fuzzer_checks', 'checks.cc', 'results.cc', kwargs: fuzzer_settings)

foreach name : fuzzer_names
  fuzzer = executable(
    name + '_fuzzer',
    name + '_fuzzer.cc',
    link_with: fuzzer_checks,
    link_args: '-fsanitize=fuzzer',
    kwargs: fuzzer_settings,
  )
  test(
    name + ' corpus',
    fuzzer,
    # libFuzzer's own status for a crash is 77, which Meson takes for a skipped test.
    args: ['-runs=0', '-error_exitcode=1', meson.current_source_dir() / 'corpus' / name],
    suite: 'fuzz',
    timeout: 300,
  )
endforeach
