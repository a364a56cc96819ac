subdir('cli')

example_programs = []
subdir('cpp')
if get_option('capi')
  subdir('c')
endif
