# bash and fish look for a file with the name of the command.
foreach program : ['counterweight', 'counterweight-cli']
  install_data('counterweight.bash', rename: program,
               install_dir: get_option('datadir') / 'bash-completion/completions')
  install_data('counterweight.fish', rename: program + '.fish',
               install_dir: get_option('datadir') / 'fish/vendor_completions.d')
endforeach
install_data('counterweight.zsh', rename: '_counterweight',
             install_dir: get_option('datadir') / 'zsh/site-functions')
