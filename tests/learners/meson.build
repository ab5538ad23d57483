suites += {
  'suite': 'learners',
  'names': ['fitted', 'models', 'weights'],
  'sources': files('../support/awkward.c'),
  'deps': [validation_dep],
}
