table_deps = [base_dep, libcsv]
table_lib = static_library(
  'cw-table',
  files(
    'frame.c',
    'scaler.c',
  ),
  include_directories: src_include,
  dependencies: table_deps,
)
table_dep = declare_dependency(
  link_with: table_lib,
  include_directories: src_include,
  dependencies: table_deps,
)
