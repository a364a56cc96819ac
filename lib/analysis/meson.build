library_sources += files(
  'call_tree.cc',
  'crate_identity.cc',
  'each_member.cc',
  'sections.cc',
  'site_summary.cc',
  'summarize.cc',
  'tally.cc',
  'timeline.cc',
)
