cli = executable(
  'counterweight-cli',
  files(
    'arguments.c',
    'inspect.c',
    'listing.c',
    'main.c',
    'methods.c',
    'options.c',
    'resample.c',
    'table-options.c',
    'watch.c',
  ),
  dependencies: report_dep,
  install: true,
)
