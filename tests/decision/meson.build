suites += {
  'suite': 'decision',
  'names': ['business', 'comparison', 'honesty', 'intervals'],
  'sources': files('simulation.c'),
  'deps': [decision_dep],
}
