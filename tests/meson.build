# Each folder adds its files to `test_sources`.
test_sources = files('support/environment.cc')
subdir('base')
subdir('parsers')
subdir('analysis')
subdir('render')
subdir('storage')
if has_drivers
  subdir('process')
  subdir('valgrind')
  subdir('pgo')
endif

if get_option('fuzzers')
  subdir('fuzz')
endif

c_tests = []
if get_option('capi')
  subdir('capi')
endif

test_environment = environment({
  'PERFKIT_SOURCE_DIR': meson.project_source_root(),
  'PERFKIT_BUILD_DIR': meson.project_build_root(),
})

# One program holds them all, so that GoogleTest's header is precompiled and linked once.
unit_tests = executable(
  'unit_tests',
  test_sources,
  cpp_pch: 'pch/tests.h',
  include_directories: private_includes,
  dependencies: [perfkit_dep, library_headers, gtest, gmock],
  # Tests are many and short, so they are quicker to run unoptimized than to optimize.
  override_options: ['optimization=0'],
)
shard_count = 4
foreach shard : range(shard_count)
  test(
    'unit tests, part @0@'.format(shard + 1),
    find_program('env'),
    args: [f'GTEST_TOTAL_SHARDS=@shard_count@', f'GTEST_SHARD_INDEX=@shard@', unit_tests, '--gtest_brief=1'],
    env: test_environment,
    suite: 'unit',
    timeout: 900,
    verbose: true,
  )
endforeach

pytest = find_program('pytest', 'pytest-3', required: false)
if has_examples and pytest.found()
  test(
    'end to end',
    pytest,
    args: ['-q', '-rs', '-p', 'no:cacheprovider'],
    workdir: meson.project_source_root(),
    depends: [perfkit_command, unit_tests, c_tests, example_programs],
    env: test_environment,
    suite: 'e2e',
    timeout: 1800,
    priority: 1,
    verbose: true,
  )
elif has_examples
  warning('the end-to-end tests are left out: they need pytest')
endif
