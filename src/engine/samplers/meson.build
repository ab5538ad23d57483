samplers_deps = [neighbors_dep]
samplers_lib = static_library(
  'cw-samplers',
  files(
    'adasyn.c',
    'borderline-smote.c',
    'chain.c',
    'enn.c',
    'exposed.c',
    'interpolate.c',
    'links.c',
    'nearmiss.c',
    'oss.c',
    'random-over.c',
    'random-under.c',
    'sample.c',
    'segments.c',
    'smote.c',
    'step.c',
    'story.c',
    'tomek.c',
  ),
  include_directories: src_include,
  dependencies: samplers_deps,
)
samplers_dep = declare_dependency(
  link_with: samplers_lib,
  include_directories: src_include,
  dependencies: samplers_deps,
)
