decision_deps = [validation_dep]
decision_lib = static_library(
  'cw-decision',
  files(
    'assessment.c',
    'comparison.c',
    'count-draws.c',
    'decision-warnings.c',
    'decision.c',
    'gaps.c',
    'intervals.c',
    'predict.c',
    'refit.c',
    'sweep.c',
    'trials.c',
    'winners.c',
  ),
  include_directories: src_include,
  dependencies: decision_deps,
)
decision_dep = declare_dependency(
  link_with: decision_lib,
  include_directories: src_include,
  dependencies: decision_deps,
)
