suites += {'suite': 'study', 'names': ['data', 'file', 'memory', 'threads'], 'deps': [projection_dep]}
