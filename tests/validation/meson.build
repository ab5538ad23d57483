suites += {'suite': 'validation', 'names': ['defaults'], 'deps': [decision_dep]}
