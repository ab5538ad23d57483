suites += {'suite': 'checks', 'names': ['columns', 'rows'], 'deps': [checks_dep]}
