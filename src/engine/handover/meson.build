handover_deps = [reasons_dep]
handover_lib = static_library(
  'cw-handover',
  files(
    'file/codec.c',
    'file/columns.c',
    'file/model-file.c',
    'file/models.c',
    'file/promised.c',
    'file/trees.c',
    'frozen.c',
    'predict.c',
    'promise.c',
    'replace-table.c',
    'review.c',
    'sketch.c',
    'sql/formulas.c',
    'sql/models.c',
    'sql/postgresql-formulas.c',
    'sql/postgresql-terms.c',
    'sql/query.c',
    'sql/reading.c',
    'sql/sql.c',
    'sql/trees.c',
  ),
  include_directories: src_include,
  dependencies: handover_deps,
)
handover_dep = declare_dependency(
  link_with: handover_lib,
  include_directories: src_include,
  dependencies: handover_deps,
)
