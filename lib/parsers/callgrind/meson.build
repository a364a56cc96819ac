library_sources += files(
  'cost_line.cc',
  'file_parser.cc',
  'inclusive.cc',
  'part_builder.cc',
  'part_header.cc',
  'profile_builder.cc',
  'read.cc',
  'run_folder.cc',
)

library_sources += files(
  '../../analysis/costs/comparability.cc',
  '../../analysis/costs/comparison.cc',
  '../../analysis/costs/comparison_output.cc',
  '../../analysis/costs/events.cc',
  '../../analysis/costs/folding.cc',
  '../../analysis/costs/pairing.cc',
  '../../analysis/costs/summary.cc',
  '../../analysis/costs/summary_output.cc',
  '../../analysis/costs/tree.cc',
)
