metrics_deps = [values_dep]
metrics_lib = static_library(
  'cw-metrics',
  files(
    'band.c',
    'bootstrap.c',
    'classes.c',
    'confusion.c',
    'curve.c',
    'deciles.c',
    'delong.c',
    'joint.c',
    'ranking.c',
    'recut.c',
    'rule.c',
    'stretches.c',
    'terms.c',
  ),
  include_directories: src_include,
  dependencies: metrics_deps,
)
metrics_dep = declare_dependency(
  link_with: metrics_lib,
  include_directories: src_include,
  dependencies: metrics_deps,
)
