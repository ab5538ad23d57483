suites += {
  'suite': 'cli',
  'names': ['completion', 'judging', 'tables'],
  'deps': [json_glib],
  'sources': files('cli.c'),
  'depends': [cli],
}
