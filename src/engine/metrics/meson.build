metrics_deps = [base_dep]
metrics_lib = static_library(
  'cw-metrics',
  files(
  ),
  include_directories: src_include,
  dependencies: metrics_deps,
)
metrics_dep = declare_dependency(
  link_with: metrics_lib,
  include_directories: src_include,
  dependencies: metrics_deps,
)
