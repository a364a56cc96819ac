project(
  'gtest',
  'cpp',
  version: '1.12.1',
  license: 'BSD-3-Clause',
  default_options: ['cpp_std=c++20', 'warning_level=0', 'werror=false'],
)

threads = dependency('threads')
headers = include_directories('googletest/include', 'googlemock/include', is_system: true)

# Each library calls those before it.
libraries = []
foreach part : [
  ['gtest', 'googletest/src/gtest-all.cc'],
  ['gmock', 'googlemock/src/gmock-all.cc'],
  ['gtest_main', 'googletest/src/gtest_main.cc'],
]
  libraries += static_library(
    part[0],
    part[1],
    include_directories: [headers, 'googletest', 'googlemock'],
    cpp_args: '-w',
    dependencies: threads,
  )
  meson.override_dependency(
    part[0],
    declare_dependency(include_directories: headers, link_with: libraries, dependencies: threads),
    static: true,
  )
endforeach
