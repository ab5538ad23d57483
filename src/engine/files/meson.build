files_deps = [values_dep, libcsv, json_glib, libarchive]
files_lib = static_library(
  'cw-files',
  files(
    'json-text.c',
    'output.c',
    'permissions.c',
    'readers.c',
    'row-batch.c',
    'row-sink.c',
    'row-source.c',
    'sandbox.c',
    'signals.c',
    'source.c',
    'zip.c',
    'text/arff.c',
    'text/csv-sink.c',
    'text/decode.c',
    'text/delimited.c',
    'text/head.c',
    'text/quotes.c',
    'text/scanner.c',
    'text/sheet.c',
    'text/text-rows.c',
  ),
  include_directories: src_include,
  dependencies: files_deps,
)
files_dep = declare_dependency(
  link_with: files_lib,
  include_directories: src_include,
  dependencies: files_deps,
)
