project('consumer', 'c', 'cpp', default_options: ['cpp_std=c++20'])

executable('summarize', 'summarize.cc', dependencies: dependency('perfkit'), install: true)
executable('summarize-c', 'summarize.c', dependencies: dependency('perfkit-c'))
