library_sources += files(
  'calls.cc',
  'causes.cc',
  'config.cc',
  'default_features.cc',
  'manifest_values.cc',
  'manifests.cc',
  'package_source.cc',
  'program_watch.cc',
  'recorder.cc',
  'rustflags.cc',
  'shortfalls.cc',
  'staging.cc',
  'steps.cc',
  'target_folder.cc',
)
library_sources += configure_file(
  input: 'wrapper_script.cc.in',
  output: 'wrapper_script.cc',
  configuration: {'script': import('fs').read('rustc_wrapper.sh')},
)
