suites += {'suite': 'formulas', 'names': ['formulas'], 'deps': [formulas_dep, checks_dep]}
