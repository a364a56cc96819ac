# The C tests are one program, which tests/e2e/test_c_abi.py runs once per test.
argument_test = custom_target(
  output: 'arguments_test.c',
  command: [find_program('python3'), '-B', files('write_argument_test.py'), '@OUTPUT@'],
  depend_files: files('../../include/perfkit/perfkit.h', 'c_header.py'),
)

# AddressSanitizer watches the whole process's heap, so it finds leaks and double frees even where
# the library was built without it.
cc = meson.get_compiler('c')
address_sanitizer = ['-fsanitize=address']
if get_option('b_sanitize') != 'none' or not cc.links('int main(void) { return 0; }', args: address_sanitizer)
  address_sanitizer = []
endif

c_tests = executable(
  'c_tests',
  argument_test,
  'basics_test.c',
  'check.c',
  'drivers_test.c',
  'handles.c',
  'lifetimes_test.c',
  'main.c',
  'profiles_test.c',
  'stores_test.c',
  'tables_test.c',
  c_args: ['-g', '-pedantic', address_sanitizer],
  link_args: address_sanitizer,
  dependencies: [perfkit_c_dep, system_libraries],
  export_dynamic: true,
)
