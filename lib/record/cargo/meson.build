library_sources += files('config.cc', 'record.cc', 'result.cc', 'rustflags.cc', 'staging.cc')
library_sources += configure_file(
  input: 'wrapper_script.cc.in',
  output: 'wrapper_script.cc',
  configuration: {'script': import('fs').read('rustc_wrapper.sh')},
)
