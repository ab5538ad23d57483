samples_resources = gnome.compile_resources(
  'samples-resources', 'samples.gresource.xml',
  c_name: 'cw_samples',
)
install_data('README.md', rename: 'samples.md', install_dir: get_option('datadir') / 'doc' / meson.project_name())
