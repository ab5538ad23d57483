suites += {
  'suite': 'cli',
  'names': ['completion', 'judging', 'languages', 'limits', 'outputs', 'reports', 'tables'],
  'deps': [json_glib],
  'sources': files('cli.c'),
  'depends': [cli, catalogues],
}
