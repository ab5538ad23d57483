# Refresh the template with build-aux/update-translations, not with the targets that this adds.
catalogues = i18n.gettext(meson.project_name(), preset: 'glib')[0]
