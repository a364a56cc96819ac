private_includes = include_directories('.')
dl = dependency('dl')
system_libraries = [threads, dl]

# The library takes only headers from its dependencies. Whoever links it chooses their libraries,
# which lets the command take static ones.
library_headers = []
foreach each : public_dependencies + linked_dependencies + header_dependencies
  library_headers += each.partial_dependency(compile_args: true, includes: true)
endforeach

# Each folder adds its files to `library_sources`, and includes only the folders before it.
library_sources = []
library_objects = []
subdir('base')
subdir('model')
if has_drivers
  subdir('process')
endif
subdir('parsers')
subdir('analysis')
subdir('render')
subdir('storage')
if has_drivers
  subdir('valgrind')
  subdir('record')
  subdir('pgo')
endif

is_static = get_option('default_library') == 'static'

libperfkit = library(
  'perfkit',
  library_sources,
  cpp_pch: 'pch/library.h',
  objects: library_objects,
  include_directories: [public_includes, private_includes],
  dependencies: library_headers + system_libraries + (is_static ? [] : public_dependencies + linked_dependencies),
  # Releases keep the C++ interface compatible in source only.
  soversion: meson.project_version(),
  install: installs_cpp_library or not is_static,
)

linked_libraries = []
foreach each : linked_dependencies
  linked_libraries += each.partial_dependency(link_args: true, links: true)
endforeach
perfkit_dep = declare_dependency(
  include_directories: public_includes,
  link_with: libperfkit,
  dependencies: public_dependencies + linked_libraries + system_libraries,
)
meson.override_dependency('perfkit', perfkit_dep)
