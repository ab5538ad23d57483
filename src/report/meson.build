report_deps = [study_dep, plot_dep]
report_lib = static_library(
  'cw-report',
  files(
    'data-text.c',
    'distribution-figure.c',
    'json.c',
    'result-csv.c',
    'result-json.c',
    'sentences.c',
    'shares-figure.c',
    'verdict.c',
  ),
  include_directories: src_include,
  dependencies: report_deps,
)
report_dep = declare_dependency(
  link_with: report_lib,
  include_directories: src_include,
  dependencies: report_deps,
)
