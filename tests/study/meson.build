suites += {'suite': 'study', 'names': ['memory', 'projection', 'threads'], 'deps': [study_dep]}
suites += {'suite': 'study', 'names': ['comparison', 'data', 'defaults', 'file'], 'deps': [study_dep]}
