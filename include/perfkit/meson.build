header_folder = get_option('includedir') / 'perfkit'
configure_file(
  input: 'config.h.in',
  output: 'config.h',
  configuration: {
    'version': meson.project_version(),
    'network': has_network.to_int(),
    'drivers': has_drivers.to_int(),
    'clang_traces': has_clang_traces.to_int(),
  },
  install: installs_cpp_library,
  install_dir: header_folder,
)

header_folders = ['analysis', 'base', 'model', 'parsers', 'render', 'storage']
if has_drivers
  header_folders += ['cargo', 'pgo', 'process', 'valgrind']
endif
if installs_cpp_library
  foreach folder : header_folders
    install_subdir(folder, install_dir: header_folder)
  endforeach
endif
