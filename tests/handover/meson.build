suites += {
  'suite': 'handover',
  'names': ['frozen', 'sql', 'streaming'],
  'deps': [report_dep, sqlite],
  'sources': files('../fuzz/model-harness.c', 'cases.c', 'postgresql.c'),
}
