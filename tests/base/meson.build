suites += {'suite': 'base', 'names': ['format', 'job', 'method', 'statistics'], 'deps': [base_dep]}
