suites += {'suite': 'study', 'names': ['data', 'file', 'settings', 'threads'], 'deps': [projection_dep]}
