learners_deps = [neighbors_dep, xgboost]
learners_lib = static_library(
  'cw-learners',
  files(
    'bins.c',
    'booster.c',
    'boosting.c',
    'calibrator.c',
    'cart.c',
    'density.c',
    'design.c',
    'encoder.c',
    'forest.c',
    'knn.c',
    'learner.c',
    'logistic.c',
    'minimise.c',
    'naive-bayes.c',
    'tree.c',
    'weighting.c',
  ),
  include_directories: src_include,
  dependencies: learners_deps,
)
learners_dep = declare_dependency(
  link_with: learners_lib,
  include_directories: src_include,
  dependencies: learners_deps,
)
