manuals = []
if meson.can_run_host_binaries()
  foreach name, program : {'counterweight': window, 'counterweight-cli': cli}
    manuals += custom_target(
      input: ['fill.py', name + '.1.in'],
      output: name + '.1',
      command: [find_program('python3'), '@INPUT0@', program, '@INPUT1@', '@OUTPUT@'],
      install: true,
      install_dir: get_option('mandir') / 'man1',
    )
  endforeach
endif
