command_sources = files(
  'arguments.cc',
  'completion.cc',
  'console.cc',
  'gate_flags.cc',
  'input.cc',
  'main.cc',
  'manual.cc',
  'output.cc',
  'output_file.cc',
  'parser.cc',
  'profile_input.cc',
  'row_flags.cc',
)
subdir('commands/history')
subdir('commands/profile')
subdir('commands/render')
subdir('commands/store')
subdir('commands/valgrind')
if has_drivers
  subdir('commands/pgo')
endif

# Loading forty shared libraries takes as long as summarizing a 16 MB profile does.
command_dependencies = [perfkit_dep]
command_link_args = cpp.get_supported_link_arguments('-Wl,--gc-sections')
if get_option('static_command') and is_static and get_option('b_sanitize') == 'none'
  command_dependencies = [
    declare_dependency(include_directories: public_includes, link_with: libperfkit, dependencies: dl),
  ]
  # Meson takes an archive from any folder, even one of another version. So ask for none where the
  # shared library lies alone in its folder. One library stands for all of Abseil's.
  fs = import('fs')
  stems = {'liblzma': 'liblzma', 'libzstd': 'libzstd', 'snappy': 'libsnappy', 'zlib': 'libz'}
  is_all_static = true
  foreach name : public_dependency_names + private_dependency_names
    found = dependency(name, include_type: 'system')
    stem = found.get_variable(pkgconfig: 'libdir', default_value: '/') / stems.get(name, 'libabsl_status')
    if fs.exists(stem + '.so') and not fs.exists(stem + '.a')
      is_all_static = false
    else
      found = dependency(name, static: true, include_type: 'system')
    endif
    command_dependencies += found
  endforeach
  if has_drivers
    static_boost = dependency(
      'boost',
      modules: ['filesystem'],
      version: boost.version(),
      static: true,
      required: false,
    )
    command_dependencies += static_boost.found() ? static_boost : boost
    is_all_static = is_all_static and static_boost.found()
  endif
  # A shared C++ library would bring a second copy of the standard one.
  if is_all_static
    command_link_args += cpp.get_supported_link_arguments('-static-libstdc++', '-static-libgcc')
  endif
endif

perfkit_command = executable(
  'perfkit',
  command_sources,
  cpp_pch: 'pch/precompiled.h',
  dependencies: command_dependencies + cli11,
  link_args: command_link_args,
  install: true,
  install_rpath: is_static ? '' : '$ORIGIN' / path_to_prefix['bindir'] / get_option('libdir'),
)
meson.override_find_program('perfkit', perfkit_command)

if meson.can_run_host_binaries()
  custom_target(
    output: 'perfkit.1',
    command: [perfkit_command, '--man-page'],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
    install_tag: 'man',
  )
else
  message('The man page is left out, since the command cannot run here. `perfkit --man-page` prints it.')
endif

# These ask the installed command what to offer, so they hold no list of their own.
foreach script, place : {
  'perfkit.bash': 'bash-completion/completions/perfkit',
  'perfkit.fish': 'fish/vendor_completions.d/perfkit.fish',
  'perfkit.zsh': 'zsh/site-functions/_perfkit',
}
  install_data('completions' / script, rename: place, install_dir: get_option('datadir'), install_tag: 'runtime')
endforeach
