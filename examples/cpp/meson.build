cpp_examples = [executable('site', 'site.cc', dependencies: perfkit_dep)]
