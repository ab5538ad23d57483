validate_desktop = find_program('desktop-file-validate', required: false, disabler: true)
test('desktop-file', validate_desktop, args: desktop_files['applications'], suite: 'desktop')

appstream = find_program('appstreamcli', required: false, disabler: true)
test('metainfo', find_program('check-metainfo'), suite: 'desktop',
     args: [appstream.full_path(), desktop_files['metainfo'], meson.project_version()])

update_mime = find_program('update-mime-database', required: false, disabler: true)
test('mime-type', find_program('check-mime-type'), suite: 'desktop',
     args: [update_mime.full_path(), desktop_files['mime/packages'], names['STUDY_TYPE'], cli, names['MODEL_TYPE']])

test('manuals', find_program('check-manuals'), args: [window, cli, manuals], suite: 'desktop', env: test_env)
