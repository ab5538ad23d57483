reasons_deps = [decision_dep]
reasons_lib = static_library(
  'cw-reasons',
  files(
    'best-column.c',
    'cuts.c',
    'drivers.c',
    'findings.c',
    'net-benefit.c',
    'risk-group.c',
    'row-edits.c',
    'row-effects.c',
    'row-reasons.c',
    'segments.c',
    'similar-rows.c',
  ),
  include_directories: src_include,
  dependencies: reasons_deps,
)
reasons_dep = declare_dependency(
  link_with: reasons_lib,
  include_directories: src_include,
  dependencies: reasons_deps,
)
