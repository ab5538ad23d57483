validation_deps = [study_dep]
validation_lib = static_library(
  'cw-validation',
  files(
    'confidence.c',
    'crossfit.c',
    'curves.c',
    'final-model.c',
    'fitted.c',
    'folds.c',
    'holdout.c',
    'importance.c',
    'order.c',
    'outside.c',
    'part.c',
    'pipeline.c',
    'scores.c',
    'tally.c',
  ),
  include_directories: src_include,
  dependencies: validation_deps,
)
validation_dep = declare_dependency(
  link_with: validation_lib,
  include_directories: src_include,
  dependencies: validation_deps,
)
