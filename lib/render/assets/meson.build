# These files are compiled into the library, for WritePage in ../page.h.
assets = [
  'address.js',
  'common.css',
  'common.js',
  'flame_graph.css',
  'flame_graph.js',
  'flame_graph.svg',
  'flame_view.css',
  'flame_view.js',
  'head.html',
  'history/chart.js',
  'history/history.css',
  'history/main.js',
  'history/page.html',
  'keyboard.js',
  'page.css',
  'report/changes.js',
  'report/evidence.js',
  'report/figures.js',
  'report/flame.js',
  'report/main.js',
  'report/model.js',
  'report/overview.js',
  'report/page.html',
  'report/report.css',
  'report/rows.js',
  'report/runs.js',
  'report/selection.js',
  'report/table.js',
  'report/timeline.css',
  'report/timeline.js',
  'report/words.js',
  'schedule.css',
  'schedule.html',
  'schedule.js',
  'sections.css',
  'sections.js',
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
