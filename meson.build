project(
  'counterweight', 'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'buildtype=debugoptimized', 'warning_level=2'],
)

app_id = 'io.github.counterweight.Counterweight'
resource_path = '/' + app_id.replace('.', '/')

cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')
fs = import('fs')

add_project_arguments(
  cc.get_supported_arguments(
    '-Wshadow', '-Wformat=2', '-Wmissing-prototypes', '-Wstrict-prototypes', '-Wvla', '-Wundef',
    '-Wfloat-conversion', '-Wpointer-arith', '-Wwrite-strings', '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    # Fused multiply-adds round differently, and results must not depend on the processor.
    '-ffp-contract=off',
  ),
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74', '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8', '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2', '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  language: 'c',
)

libm = cc.find_library('m', required: false)
gio = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
json_glib = dependency('json-glib-1.0', include_type: 'system')
pangocairo = dependency('pangocairo', include_type: 'system')
adwaita = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
openblas = dependency('openblas', include_type: 'system')
libarchive = dependency('libarchive', include_type: 'system')
expat = dependency('expat', version: '>= 2.4', include_type: 'system')
sqlite = dependency('sqlite3', version: '>= 3.38', include_type: 'system')
readstat = cc.find_library('readstat', has_headers: ['readstat.h'])
libcsv = cc.find_library('csv', has_headers: ['csv.h'])

subdir('data')
subdir('ui')
subdir('src')
subdir('data/man')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
