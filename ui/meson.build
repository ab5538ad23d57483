ui_resources = gnome.compile_resources('ui-resources', 'counterweight.gresource.xml', c_name: 'cw_ui')
