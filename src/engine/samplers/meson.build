samplers_deps = [neighbors_dep]
samplers_lib = static_library(
  'cw-samplers',
  files(
  ),
  include_directories: src_include,
  dependencies: samplers_deps,
)
samplers_dep = declare_dependency(
  link_with: samplers_lib,
  include_directories: src_include,
  dependencies: samplers_deps,
)
