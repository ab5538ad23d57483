projection_deps = [decision_dep]
projection_lib = static_library(
  'cw-projection',
  files(
    'components.c',
    'distribution.c',
    'projection.c',
    'regions.c',
    'scatter.c',
    'separation.c',
    'smoothing.c',
  ),
  include_directories: src_include,
  dependencies: projection_deps,
)
projection_dep = declare_dependency(
  link_with: projection_lib,
  include_directories: src_include,
  dependencies: projection_deps,
)
