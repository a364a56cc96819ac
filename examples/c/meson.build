foreach name : ['count_instructions', 'diff_gate', 'events', 'flame_graph', 'store', 'summarize']
  example_programs += executable(name, name + '.c', dependencies: perfkit_c_dep)
endforeach
