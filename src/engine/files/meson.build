files_deps = [values_dep, libcsv, json_glib, libarchive]
files_lib = static_library(
  'cw-files',
  files(
    'arff.c',
    'decode.c',
    'head.c',
    'json-text.c',
    'layout.c',
    'output.c',
    'permissions.c',
    'quotes.c',
    'readers.c',
    'sandbox.c',
    'scanner.c',
    'sheet.c',
    'signals.c',
    'source.c',
    'zip.c',
  ),
  include_directories: src_include,
  dependencies: files_deps,
)
files_dep = declare_dependency(
  link_with: files_lib,
  include_directories: src_include,
  dependencies: files_deps,
)
