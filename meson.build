project(
  'perfkit',
  'c',
  'cpp',
  version: '0.1.1',
  license: 'Apache-2.0',
  meson_version: '>=1.0.0',
  default_options: [
    'buildtype=release',
    'c_std=c99',
    'cpp_std=c++20',
    'default_library=static',
    'pkgconfig.relocatable=true',
    'warning_level=2',
  ],
)

cpp = meson.get_compiler('cpp')
add_project_arguments(
  cpp.get_supported_arguments(
    '-Wconversion',
    '-Wshadow=local',
    # Options structs are filled by name, and the rest keep their defaults.
    '-Wno-missing-field-initializers',
    '-Wno-sign-conversion',
    '-ffunction-sections',
    '-fdata-sections',
    # Otherwise clang instantiates a precompiled header's templates again in every file.
    '-fpch-instantiate-templates',
  ),
  language: 'cpp',
)
if cpp.get_id() == 'gcc' and cpp.version().version_compare('<13')
  # GCC 12 reports these falsely inside std::string and std::optional when it optimizes.
  add_project_arguments('-Wno-restrict', '-Wno-maybe-uninitialized', language: 'cpp')
  if get_option('optimization') not in ['0', 'plain']
    add_project_arguments('-Wno-array-bounds', '-Wno-stringop-overflow', '-Wno-stringop-overread', language: 'cpp')
  endif
endif
stable_sort = '#include <algorithm>\nvoid Sort(int* values) { std::stable_sort(values, values + 2); }'
if cpp.get_id() == 'clang' and not cpp.compiles(stable_sort, args: '-Werror=deprecated-declarations')
  # A newer clang reports what an older libstdc++ does inside its own headers.
  add_project_arguments('-Wno-deprecated-declarations', language: 'cpp')
endif

# Dependencies
public_dependency_names = ['absl_status', 'absl_statusor']
private_dependency_names = [
  'absl_cleanup',
  'absl_flat_hash_map',
  'absl_flat_hash_set',
  'absl_str_format',
  'absl_strings',
  'absl_time',
  'liblzma',
  'libzstd',
  'snappy',
  'zlib',
]
public_dependencies = []
foreach name : public_dependency_names
  public_dependencies += dependency(name, include_type: 'system')
endforeach
linked_dependencies = []
foreach name : private_dependency_names
  linked_dependencies += dependency(name, include_type: 'system')
endforeach
threads = dependency('threads')
json = dependency('nlohmann_json', include_type: 'system')
header_dependencies = [json]

# These are opened on first use, so that a program which only parses does not wait for them.
has_network = true
foreach name : ['libcurl', 'libcrypto', 'expat']
  found = dependency(name, required: get_option('network'), include_type: 'system')
  has_network = has_network and found.found()
  if found.found()
    header_dependencies += found
  endif
endforeach

simdjson = dependency('simdjson', version: '>=3.0', required: get_option('clang_traces'), include_type: 'system')
has_clang_traces = simdjson.found()
if has_clang_traces
  # Opened on first use too. Nearly every release has a new soname, which the link leads to.
  simdjson_link = simdjson.get_variable(pkgconfig: 'libdir') / 'libsimdjson.so'
  simdjson_file = run_command('realpath', '-e', simdjson_link, check: true).stdout().strip().split('/')[-1]
  simdjson_soname = 'libsimdjson.so.' + simdjson_file.split('.')[2]
  header_dependencies += simdjson
endif

boost = dependency('boost', modules: ['filesystem'], required: get_option('drivers'), include_type: 'system')
toml = dependency('tomlplusplus', required: get_option('drivers'), include_type: 'system')
libarchive = dependency('libarchive', required: get_option('drivers'), include_type: 'system')
has_drivers = boost.found() and toml.found() and libarchive.found()
if has_drivers
  linked_dependencies += boost
  header_dependencies += libarchive  # Opened on first use too.
  # Not its compiler arguments, which would turn off its header-only mode.
  toml_folder = toml.get_variable(pkgconfig: 'includedir', default_value: '')
  header_dependencies += declare_dependency(
    compile_args: toml_folder == '' ? [] : ['-isystem' + toml_folder],
    dependencies: toml.partial_dependency(includes: true),
  )
endif

# Other C++ programs would need the very Abseil and snappy that the library was built with, and
# copies built from subprojects/ are not installed. A parent project installs only what it runs.
installs_cpp_library = not meson.is_subproject()
foreach each : public_dependencies + linked_dependencies
  installs_cpp_library = installs_cpp_library and each.type_name() != 'internal'
endforeach

# The way up from an installed folder to the prefix, so that an installation can be moved.
path_to_prefix = {}
foreach option : ['bindir', 'libdir']
  steps = []
  foreach part : get_option(option).split('/')
    steps += '..'
  endforeach
  is_outside = get_option(option).startswith('/')
  path_to_prefix += {option: is_outside ? get_option('prefix') : '/'.join(steps)}
endforeach

subdir('include')
subdir('lib')
if get_option('capi')
  subdir('capi')
endif
if get_option('python')
  assert(get_option('capi'), '-Dpython=true needs -Dcapi=true')
  subdir('capi/python')
endif

# A project that embeds this one gets the command and the tests only by asking for them.
wants_examples = get_option('examples').disable_auto_if(meson.is_subproject())
cli11 = dependency('CLI11', required: wants_examples, include_type: 'system')
has_examples = cli11.found()
if has_examples
  subdir('examples')
endif

wants_tests = get_option('tests').disable_auto_if(meson.is_subproject())
gtest = dependency('gtest_main', required: wants_tests, include_type: 'system')
gmock = dependency('gmock', required: wants_tests, include_type: 'system')
if gtest.found() and gmock.found()
  subdir('tests')
endif

google_benchmark = dependency('benchmark', required: get_option('benchmarks'), include_type: 'system')
if google_benchmark.found()
  subdir('bench')
endif

if not meson.is_subproject()
  subdir('packaging')
endif

summary(
  {
    'Network stores': has_network,
    'Drivers': has_drivers,
    'Traces of clang': has_clang_traces,
    'Command and examples': has_examples,
    'C ABI': get_option('capi'),
    'Install the C++ library': installs_cpp_library,
  },
  bool_yn: true,
)
