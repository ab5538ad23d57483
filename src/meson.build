config = configuration_data()
config.set_quoted('CW_APP_ID', app_id)
config.set_quoted('CW_VERSION', meson.project_version())
config.set_quoted('CW_GETTEXT_DOMAIN', meson.project_name())
config.set_quoted('CW_DATADIR', get_option('prefix') / get_option('datadir'))
configure_file(output: 'config.h', configuration: config)

src_include = include_directories('.')

# Each layer may use only those above it; build-aux/lint checks the includes.
subdir('engine/base')
subdir('engine/table')
subdir('engine/neighbors')
subdir('engine/samplers')
subdir('engine/learners')
subdir('engine/metrics')
subdir('engine/study')
subdir('plot')
subdir('report')
subdir('model')
subdir('view')
subdir('cli')

alias_target('programs', window, cli, schemas)
