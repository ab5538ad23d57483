learners_deps = [neighbors_dep, xgboost]
learners_lib = static_library(
  'cw-learners',
  files(
  ),
  include_directories: src_include,
  dependencies: learners_deps,
)
learners_dep = declare_dependency(
  link_with: learners_lib,
  include_directories: src_include,
  dependencies: learners_deps,
)
