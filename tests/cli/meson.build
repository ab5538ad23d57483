suites += {
  'suite': 'cli',
  'names': ['completion', 'judging', 'languages', 'limits', 'tables'],
  'deps': [json_glib],
  'sources': files('cli.c'),
  'depends': [cli, catalogues],
}
