suites += {
  'suite': 'cli',
  'names': ['tables'],
  'deps': [json_glib],
  'sources': files('cli.c'),
  'depends': [cli],
}
