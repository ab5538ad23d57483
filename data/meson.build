names = {
  'APP_ID': app_id,
  'MODEL_TYPE': 'application/x-counterweight-model',
  'RESOURCE_PATH': resource_path,
  'STUDY_TYPE': 'application/x-counterweight-study',
}

subdir('completion')
subdir('icons')
subdir('samples')

# The kind of each file, its name after the application ID, its syntax, and where it goes.
desktop_files = {}
foreach entry : [
  ['desktop', '.desktop', 'desktop', 'applications'],
  ['metainfo.xml', '.metainfo.xml', 'xml', 'metainfo'],
  ['mime.xml', '.xml', 'xml', 'mime/packages'],
]
  template = configure_file(
    input: 'counterweight.@0@.in'.format(entry[0]),
    output: app_id + entry[1] + '.in',
    configuration: names,
  )
  desktop_files += {
    entry[3]: i18n.merge_file(
      input: template,
      output: app_id + entry[1],
      type: entry[2],
      po_dir: meson.project_source_root() / 'po',
      install: true,
      install_dir: get_option('datadir') / entry[3],
    ),
  }
endforeach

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
gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
