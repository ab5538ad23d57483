suites += {'suite': 'base', 'names': ['format'], 'deps': [base_dep]}
