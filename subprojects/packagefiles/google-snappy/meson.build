project(
  'google-snappy',
  'cpp',
  version: '1.1.9',
  license: 'BSD-3-Clause',
  default_options: ['cpp_std=c++20', 'warning_level=0', 'werror=false'],
)

version = meson.project_version().split('.')
configure_file(
  input: 'snappy-stubs-public.h.in',
  output: 'snappy-stubs-public.h',
  format: 'cmake',
  configuration: {
    'HAVE_SYS_UIO_H_01': 1,
    'PROJECT_VERSION_MAJOR': version[0],
    'PROJECT_VERSION_MINOR': version[1],
    'PROJECT_VERSION_PATCH': version[2],
  },
)

# HAVE_ATTRIBUTE_ALWAYS_INLINE stays out: with it, this version does not compile under -fPIC.
settings = ['-w', '-DHAVE_BUILTIN_CTZ=1', '-DHAVE_BUILTIN_EXPECT=1']
if host_machine.endian() == 'big'
  settings += '-DSNAPPY_IS_BIG_ENDIAN=1'
endif

snappy = declare_dependency(
  include_directories: include_directories('.', is_system: true),
  link_with: static_library(
    'snappy',
    ['snappy.cc', 'snappy-c.cc', 'snappy-sinksource.cc', 'snappy-stubs-internal.cc'],
    cpp_args: settings,
    pic: true,
  ),
)
meson.override_dependency('snappy', snappy, static: true)
