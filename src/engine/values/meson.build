values_deps = [base_dep]
values_lib = static_library(
  'cw-values',
  files(
    'date.c',
    'inexact.c',
    'number.c',
    'period.c',
    'typed-number.c',
    'words.c',
  ),
  include_directories: src_include,
  dependencies: values_deps,
)
values_dep = declare_dependency(
  link_with: values_lib,
  include_directories: src_include,
  dependencies: values_deps,
)
