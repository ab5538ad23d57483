suites += {
  'suite': 'handover',
  'names': ['frozen', 'sql'],
  'deps': [report_dep, sqlite],
  'sources': files('../fuzz/model-harness.c', 'cases.c', 'postgresql.c'),
}
