checks_deps = [neighbors_dep]
checks_lib = static_library(
  'cw-checks',
  files(
    'copies.c',
    'cost-columns.c',
    'drift.c',
    'groups.c',
    'identifiers.c',
    'leaks.c',
    'names.c',
    'overlap.c',
    'prepare.c',
    'resampled.c',
    'synthetic.c',
    'tiny-classes.c',
  ),
  include_directories: src_include,
  dependencies: checks_deps,
)
checks_dep = declare_dependency(
  link_with: checks_lib,
  include_directories: src_include,
  dependencies: checks_deps,
)
