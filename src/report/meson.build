report_deps = [study_dep, plot_dep]
report_lib = static_library(
  'cw-report',
  files(
    'board.c',
    'data-text.c',
    'distribution-figure.c',
    'json.c',
    'leaderboard-figure.c',
    'overlay-figure.c',
    'result-csv.c',
    'result-json.c',
    'sentences.c',
    'shares-figure.c',
    'sweep-figure.c',
    'verdict.c',
    'winners-figure.c',
  ),
  include_directories: src_include,
  dependencies: report_deps,
)
report_dep = declare_dependency(
  link_with: report_lib,
  include_directories: src_include,
  dependencies: report_deps,
)
