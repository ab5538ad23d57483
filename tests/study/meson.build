suites += {'suite': 'study', 'names': ['projection', 'threads'], 'deps': [study_dep]}
suites += {'suite': 'study', 'names': ['comparison', 'data', 'file'], 'deps': [study_dep]}
