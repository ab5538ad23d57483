suites += {
  'suite': 'learners',
  'names': ['blend', 'fitted', 'models', 'weights'],
  'sources': files('../support/awkward.c'),
  'deps': [validation_dep],
}
