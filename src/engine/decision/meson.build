decision_deps = [validation_dep]
decision_lib = static_library(
  'cw-decision',
  files(
    'assessment.c',
    'business/action-list.c',
    'business/assumptions.c',
    'business/ledger.c',
    'business/todays-rule.c',
    'business/worklist.c',
    'blind-spots.c',
    'challenge.c',
    'comparison.c',
    'count-draws.c',
    'decision-classes.c',
    'decision-warnings.c',
    'decision.c',
    'gaps.c',
    'intervals.c',
    'prediction.c',
    'refit.c',
    'sweep.c',
    'swap-draws.c',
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
