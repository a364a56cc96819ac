names = ['diff_gate', 'events', 'explain', 'flame_graph', 'history', 'site', 'slow_build', 'summarize']
if has_drivers
  names += ['count_instructions', 'merge_profiles', 'pipeline']
endif
foreach name : names
  example_programs += executable(name, name + '.cc', dependencies: perfkit_dep)
endforeach
