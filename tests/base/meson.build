suites += {
  'suite': 'base',
  'names': ['format', 'job', 'method', 'statistics', 'wording'],
  'deps': [base_dep],
  'depends': catalogues,
}
