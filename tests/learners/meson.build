suites += {
  'suite': 'learners',
  'names': ['models', 'weights'],
  'sources': files('../support/awkward.c'),
  'deps': [validation_dep],
}
