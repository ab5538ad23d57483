test_env = environment({
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'LANG': 'C.UTF-8',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
  'COUNTERWEIGHT_LOCALEDIR': meson.project_build_root() / 'po',
  'COUNTERWEIGHT_LIBEXECDIR': meson.project_build_root() / 'src/libexec',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/lsan.supp',
  'TSAN_OPTIONS': 'halt_on_error=1:suppressions=' + meson.current_source_dir() / 'support/tsan.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})

# For tests that embed Chinese in a PDF: the suppression for that needs whole stacks, which are slow.
pdf_env = test_env
pdf_env.set('ASAN_OPTIONS', 'fast_unwind_on_malloc=0:malloc_context_size=14')

subdir('support')

# Each folder adds to this: {'suite': its name, 'names': [NAME of test-NAME.c, …], 'deps': […]},
# and optionally 'sources' that its tests share, and 'env' and 'depends' for test().
suites = []
subdir('base')
subdir('values')
subdir('files')
subdir('table')
subdir('formulas')
subdir('fuzz')
subdir('neighbors')
subdir('checks')
subdir('samplers')
subdir('learners')
subdir('metrics')
subdir('study')
subdir('validation')
subdir('decision')
subdir('reasons')
subdir('handover')
subdir('projection')
subdir('plot')
subdir('report')
subdir('model')
subdir('cli')

foreach suite : suites
  shared = []
  if 'sources' in suite
    shared = static_library(suite['suite'] + '-support', suite['sources'],
                            dependencies: [support_dep, suite['deps']])
  endif
  foreach name : suite['names']
    program = executable(
      '@0@-@1@'.format(suite['suite'], name), suite['suite'] / 'test-@0@.c'.format(name),
      link_with: shared,
      dependencies: [support_dep, suite['deps']],
    )
    test(name, program, suite: suite['suite'], protocol: 'tap', timeout: 180,
         env: suite.get('env', test_env), depends: [statistics_helper, suite.get('depends', [])])
  endforeach
endforeach

subdir('view')
subdir('desktop')
subdir('benchmark')
