# The programs find it at ../libexec, in the build folder as when they are installed.
statistics_helper = executable(
  'counterweight-read-statistics',
  'read-statistics.c',
  'calendars.c',
  dependencies: [values_dep, libcsv, readstat],
  install: true,
  install_dir: get_option('bindir') / '..' / 'libexec',
)
