study_deps = [checks_dep, samplers_dep, learners_dep, metrics_dep]
study_lib = static_library(
  'cw-study',
  files(
    'bundled-tables.c',
    'cache.c',
    'open.c',
    'remedy.c',
    'resampled-rows.c',
    'save.c',
    'stages.c',
    'study-file.c',
    'study-json-read.c',
    'study-json-write.c',
    'study-limits.c',
    'study.c',
  ),
  samples_resources,
  include_directories: src_include,
  dependencies: study_deps,
)
study_dep = declare_dependency(
  link_with: study_lib,
  include_directories: src_include,
  dependencies: study_deps,
)
