neighbors_deps = [table_dep]
neighbors_lib = static_library(
  'cw-neighbors',
  files(
    'distance.c',
    'kernel-avx2.c',
    'kernel-portable.c',
    'scan.c',
    'search.c',
    'tree.c',
  ),
  include_directories: src_include,
  dependencies: neighbors_deps,
)
neighbors_dep = declare_dependency(
  link_with: neighbors_lib,
  include_directories: src_include,
  dependencies: neighbors_deps,
)
