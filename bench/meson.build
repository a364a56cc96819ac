executable('micro', 'micro.cc', dependencies: [perfkit_dep, google_benchmark])
