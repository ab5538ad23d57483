subdir('samples')

names = {'APP_ID': app_id, 'RESOURCE_PATH': resource_path}

schema = configure_file(
  input: 'counterweight.gschema.xml.in',
  output: app_id + '.gschema.xml',
  configuration: names,
  install_dir: get_option('datadir') / 'glib-2.0/schemas',
)
# For running from the build folder, with `meson devenv` or in tests.
schemas = custom_target(
  input: schema,
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '@OUTDIR@'],
  build_by_default: true,
)
meson.add_devenv({
  'GSETTINGS_SCHEMA_DIR': meson.current_build_dir(),
  'COUNTERWEIGHT_LOCALEDIR': meson.project_build_root() / 'po',
})
gnome.post_install(glib_compile_schemas: true)
