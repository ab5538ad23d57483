suites += {
  'suite': 'decision',
  'names': ['comparison', 'intervals'],
  'deps': [decision_dep],
}
