projection_deps = [decision_dep]
projection_lib = static_library(
  'cw-projection',
  files(
    'areas/areas.c',
    'areas/traits.c',
    'close-up.c',
    'components.c',
    'distribution.c',
    'extent.c',
    'map/graph.c',
    'map/layout.c',
    'map/map.c',
    'placing.c',
    'projection.c',
    'regions.c',
    'scatter.c',
    'score-axis.c',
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
