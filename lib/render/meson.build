library_sources += files(
  'flame_frames.cc',
  'flame_graph.cc',
  'flame_picture.cc',
  'folded.cc',
  'page.cc',
  'schedule.cc',
  'trace/chrome.cc',
  'trace/edges.cc',
  'trace/perfetto.cc',
  'trace/process.cc',
  'trace/size_meter.cc',
  'trace/trace.cc',
  'tree_shape.cc',
  'view.cc',
)
subdir('assets')
