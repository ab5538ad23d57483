suites += {'suite': 'study', 'names': ['data', 'file'], 'deps': [study_dep]}
