# How other builds find an installed perfkit: pkg-config files and a CMake package.
pkgconfig = import('pkgconfig')

# Whoever links the static library links what it uses, too.
needed_modules = public_dependency_names + (is_static ? private_dependency_names : [])
boost_library = has_drivers ? boost.partial_dependency(link_args: true) : []

if installs_cpp_library
  # Given the library itself, Meson would also require all that it only takes headers from.
  pkgconfig.generate(
    name: 'perfkit',
    description: 'Measure and speed up compilers, from C++20',
    requires: needed_modules,
    requires_private: private_dependency_names,
    libraries: ['-L${librarydir}', '-lperfkit', is_static ? [boost_library, system_libraries] : []],
    libraries_private: [boost_library, system_libraries],
    extra_cflags: ['-I${includedir}', '-I${headerdir}'],
    variables: {'librarydir': '${libdir}', 'headerdir': '${includedir}'},
    uninstalled_variables: {'librarydir': '${prefix}/lib', 'headerdir': '${srcdir}/include'},
  )
endif
if get_option('capi')
  pkgconfig.generate(libperfkit_c, name: 'perfkit-c', description: 'Measure and speed up compilers, from C')
endif

version = meson.project_version().split('.')
cmake_settings = {
  'version': meson.project_version(),
  # Before 1.0, a new minor version may break its callers.
  'oldest_compatible_version': version[0] == '0' ? '0.' + version[1] : version[0],
  'prefix': '../..' / path_to_prefix['libdir'],
  'includedir': get_option('includedir'),
  'has_c': get_option('capi').to_int(),
  'has_cxx': installs_cpp_library.to_int(),
  'is_static': is_static.to_int(),
  'needed_modules': ' '.join(needed_modules),
  'needed_boost_version': has_drivers and is_static ? boost.version() : '',
}
foreach name : ['perfkit-config.cmake', 'perfkit-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: cmake_settings,
    install_dir: get_option('libdir') / 'cmake/perfkit',
    install_tag: 'devel',
  )
endforeach
