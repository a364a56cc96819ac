subdir('cli')
subdir('cpp')
