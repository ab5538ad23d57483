formulas_deps = [table_dep, sqlite]
formulas_lib = static_library(
  'cw-formulas',
  files(
    'derive.c',
    'evaluate.c',
    'functions.c',
    'made-rows.c',
    'parse.c',
    'tokens.c',
  ),
  include_directories: src_include,
  dependencies: formulas_deps,
)
formulas_dep = declare_dependency(
  link_with: formulas_lib,
  include_directories: src_include,
  dependencies: formulas_deps,
)
