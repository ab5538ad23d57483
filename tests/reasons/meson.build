suites += {
  'suite': 'reasons',
  'names': ['effects', 'segments', 'shapley'],
  'sources': files('cases.c'),
  'deps': [reasons_dep],
}
