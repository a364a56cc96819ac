# The Python package, with its own copy of the library. The wheel is what has the tag python-runtime.
python = import('python').find_installation(pure: false)

python.install_sources(
  'perfkit/__init__.py',
  'perfkit/_abi.py',
  'perfkit/_arrow.py',
  'perfkit/_backend.py',
  'perfkit/_bytes.py',
  'perfkit/_call.py',
  'perfkit/_costs.py',
  'perfkit/_errors.py',
  'perfkit/_history.py',
  'perfkit/_library.py',
  'perfkit/_profile.py',
  'perfkit/_programs.py',
  'perfkit/_records.py',
  'perfkit/_regions.py',
  'perfkit/_remedies.py',
  'perfkit/_result.py',
  'perfkit/_store.py',
  'perfkit/_table.py',
  'perfkit/_tree.py',
  'perfkit/options.py',
  'perfkit/py.typed',
  'perfkit/results.py',
  subdir: 'perfkit',
  install_tag: 'python-runtime',
)

custom_target(
  'library for Python',
  input: libperfkit_c,
  output: 'libperfkit-c.so.1',
  command: [find_program('strip'), '--strip-unneeded', '-o', '@OUTPUT@', '@INPUT@'],
  install: true,
  install_dir: python.get_install_dir() / 'perfkit',
  install_tag: 'python-runtime',
)
