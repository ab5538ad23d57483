base_deps = [gio, libm, openblas]
base_lib = static_library(
  'cw-base',
  files(
    'blas.c',
    'catalogue.c',
    'error.c',
    'format.c',
    'idle.c',
    'job.c',
    'list.c',
    'method.c',
    'pages.c',
    'placeholders.c',
    'plural-rule.c',
    'pool.c',
    'quantile.c',
    'random.c',
    'runtime.c',
    'scratch.c',
    'spool.c',
    'warning-kinds.c',
    'warnings.c',
    'wording.c',
  ),
  include_directories: src_include,
  dependencies: base_deps,
)
base_dep = declare_dependency(
  link_with: base_lib,
  include_directories: src_include,
  dependencies: base_deps,
)
