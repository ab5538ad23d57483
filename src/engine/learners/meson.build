learners_deps = [neighbors_dep, xgboost]
learners_lib = static_library(
  'cw-learners',
  files(
    'calibrator.c',
    'density.c',
    'design.c',
    'knn.c',
    'learner.c',
    'linear.c',
    'logistic.c',
    'minimise.c',
    'naive-bayes.c',
    'trees/bins.c',
    'trees/booster-trees.c',
    'trees/booster.c',
    'trees/boosting.c',
    'trees/cart.c',
    'trees/encoder.c',
    'trees/ensemble.c',
    'trees/forest.c',
    'trees/tree.c',
    'trees/ubjson.c',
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
