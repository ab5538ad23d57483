suites += {
  'suite': 'neighbors',
  'names': ['distance', 'scaler', 'search'],
  'sources': files('../support/awkward.c'),
  'deps': [neighbors_dep],
}
