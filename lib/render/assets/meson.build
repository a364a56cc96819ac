# These files are compiled into the library, for WritePage in ../page.h.
assets = [
  'common.css',
  'common.js',
  'flame_graph.css',
  'flame_graph.js',
  'flame_graph.svg',
  'head.html',
  'page.css',
  'report.css',
  'report.html',
  'report.js',
  'report_table.js',
  'report_timeline.js',
  'schedule.css',
  'schedule.html',
  'schedule.js',
]

fs = import('fs')
entries = []
foreach name : assets
  entries += '{"' + name + '", R"asset(' + fs.read(name) + ')asset"},'
endforeach
library_sources += configure_file(
  input: 'assets.cc.in',
  output: 'assets.cc',
  configuration: {'entries': '\n'.join(entries)},
)
