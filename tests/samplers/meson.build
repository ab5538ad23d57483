suites += {
  'suite': 'samplers',
  'names': [
    'chain', 'distortion', 'exact', 'generators', 'gradients', 'rules', 'smote', 'story', 'weights',
  ],
  'sources': files('sampling.c', '../support/awkward.c'),
  'deps': [samplers_dep],
}
