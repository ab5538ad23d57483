suites += {
  'suite': 'neighbors',
  'names': ['distance', 'search'],
  'sources': files('../support/awkward.c'),
  'deps': [neighbors_dep],
}
