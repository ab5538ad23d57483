suites += {
  'suite': 'decision',
  'names': ['comparison', 'honesty', 'intervals'],
  'sources': files('simulation.c'),
  'deps': [decision_dep],
}
