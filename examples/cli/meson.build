command_sources = files(
  'arguments.cc',
  'console.cc',
  'input.cc',
  'main.cc',
  'output.cc',
  'parser.cc',
  'profile_input.cc',
)
subdir('commands/profile')
subdir('commands/render')
subdir('commands/store')
if has_drivers
  subdir('commands/valgrind')
  subdir('commands/pgo')
endif

# Loading forty shared libraries takes as long as summarizing a 16 MB profile does.
command_dependencies = [perfkit_dep]
command_link_args = cpp.get_supported_link_arguments('-Wl,--gc-sections')
if get_option('static_command') and is_static and get_option('b_sanitize') == 'none'
  command_dependencies = [declare_dependency(include_directories: public_includes, link_with: libperfkit)]
  foreach name : public_dependency_names + private_dependency_names
    command_dependencies += dependency(name, static: true, include_type: 'system')
  endforeach
  if has_drivers
    static_boost = dependency('boost', modules: ['filesystem'], static: true, required: false)
    command_dependencies += static_boost.found() ? static_boost : boost
  endif
  command_link_args += cpp.get_supported_link_arguments('-static-libstdc++', '-static-libgcc')
endif

perfkit_command = executable(
  'perfkit',
  command_sources,
  cpp_pch: 'pch/precompiled.h',
  dependencies: command_dependencies + cli11,
  link_args: command_link_args,
  install: true,
)
