table_deps = [files_dep]
table_lib = static_library(
  'cw-table',
  files(
    'cells.c',
    'classes.c',
    'column.c',
    'dataset.c',
    'frame.c',
    'gather.c',
    'guess.c',
    'levels.c',
    'markers.c',
    'match.c',
    'outline.c',
    'plan.c',
    'reading-plan.c',
    'roles.c',
    'scaler.c',
    'sentinels.c',
    'table.c',
    'twins.c',
    'write-cells.c',
  ),
  include_directories: src_include,
  dependencies: table_deps,
)
table_dep = declare_dependency(
  link_with: table_lib,
  include_directories: src_include,
  dependencies: table_deps,
)
