suites += {
  'suite': 'learners',
  'names': ['models'],
  'sources': files('../support/awkward.c'),
  'deps': [learners_dep],
}
