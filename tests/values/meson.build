suites += {'suite': 'values', 'names': ['values'], 'deps': [values_dep]}
