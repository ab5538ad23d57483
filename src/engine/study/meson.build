study_deps = [samplers_dep, learners_dep, metrics_dep, json_glib, libarchive]
study_lib = static_library(
  'cw-study',
  files(
    'cache.c',
    'components.c',
    'distribution.c',
    'json-text.c',
    'open.c',
    'projection.c',
    'remedy.c',
    'sample-export.c',
    'samples.c',
    'scatter.c',
    'separation.c',
    'stages.c',
    'study-file.c',
    'study-json-read.c',
    'study-json-write.c',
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
