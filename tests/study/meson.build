suites += {'suite': 'study', 'names': ['data', 'file', 'memory', 'settings', 'threads'], 'deps': [projection_dep]}
