suites += {'suite': 'study', 'names': ['memory', 'projection', 'threads'], 'deps': [study_dep]}
suites += {'suite': 'study', 'names': ['comparison', 'data', 'file'], 'deps': [study_dep]}
