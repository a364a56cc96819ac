# libperfkit-c, the C ABI. It uses the public headers only, and converts without deciding anything.
capi_sources = files(
  'boundary.cc',
  'bytes.cc',
  'callback_store.cc',
  'columns.cc',
  'costs.cc',
  'history.cc',
  'library.cc',
  'marks.cc',
  'options.cc',
  'profile.cc',
  'render.cc',
  'result.cc',
  'store.cc',
  'stored_profiles.cc',
  'summary.cc',
  'table.cc',
)
capi_sources += has_drivers ? files('pgo.cc', 'process.cc') : files('no_drivers.cc')

capi_exports = meson.current_source_dir() / 'exports.map'

libperfkit_c = shared_library(
  'perfkit-c',
  capi_sources,
  cpp_pch: 'pch/capi.h',
  # The ABI check reads debug information, and without it would pass any change of a type.
  cpp_args: get_option('tests').disable_auto_if(meson.is_subproject()).allowed() ? ['-g'] : [],
  gnu_symbol_visibility: 'inlineshidden',
  dependencies: perfkit_dep,
  link_args: ['-Wl,--version-script=' + capi_exports, '-Wl,--gc-sections'],
  link_depends: capi_exports,
  soversion: '1',
  install: true,
  install_rpath: is_static ? '' : '$ORIGIN',
)
# For the Rust crate, since cargo gives a dependent program no way to find a shared library.
static_library(
  'perfkit-c',
  objects: libperfkit_c.extract_all_objects(recursive: false),
  install: is_static and installs_cpp_library,
)
install_headers('../include/perfkit/perfkit.h', '../include/perfkit/arrow_abi.h', subdir: 'perfkit')

perfkit_c_dep = declare_dependency(include_directories: public_includes, link_with: libperfkit_c)
meson.override_dependency('perfkit-c', perfkit_c_dep)
