suites += {'suite': 'base', 'names': ['format', 'job', 'method', 'output', 'statistics'], 'deps': [base_dep]}
