driver = static_library('view-driver', 'driver.c', 'random-user.c', '../support/table-files.c',
                        dependencies: [support_dep, adwaita, model_dep, readstat])
with_display = find_program('with-display')

# These tests are the longest, so they have priority: none is left to run alone at the end.
foreach name : [
  'access',
  'case',
  'closing',
  'compare',
  'data',
  'decision',
  'slides',
  'files',
  'handover',
  'offer',
  'random-edits',
  'reasons',
  'resampling',
  'tables',
]
  program = executable('view-' + name, 'test-@0@.c'.format(name), '../support/glib-under-asan.c',
                       name == 'handover' ? '../handover/cases.c' : [], link_with: driver,
                       dependencies: [support_dep, view_dep])
  test(name, with_display, args: [program, meson.project_build_root() / 'data'], suite: 'view',
       protocol: 'tap', timeout: 240, priority: 1, env: test_env,
       depends: [schemas, statistics_helper, catalogues])
endforeach

test('names', with_display, suite: 'view', protocol: 'tap', timeout: 240, env: test_env, depends: schemas,
     priority: 2,
     args: [files('with-screen-reader'), meson.project_build_root() / 'data', files('check-names.py'), window, app_id,
            'sample:two-columns'])
