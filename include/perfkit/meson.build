configure_file(
  input: 'config.h.in',
  output: 'config.h',
  configuration: {
    'version': meson.project_version(),
    'network': has_network.to_int(),
    'drivers': has_drivers.to_int(),
  },
  install_dir: get_option('includedir') / 'perfkit',
)

header_folders = ['analysis', 'base', 'model', 'parsers', 'render', 'storage']
if has_drivers
  header_folders += ['cargo', 'pgo', 'process', 'valgrind']
endif
foreach folder : header_folders
  install_subdir(folder, install_dir: get_option('includedir') / 'perfkit')
endforeach
