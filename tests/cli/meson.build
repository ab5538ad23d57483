suites += {
  'suite': 'cli',
  'names': ['judging', 'tables'],
  'deps': [json_glib],
  'sources': files('cli.c'),
  'depends': [cli],
}
