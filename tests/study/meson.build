suites += {'suite': 'study', 'names': ['projection'], 'deps': [study_dep]}
suites += {'suite': 'study', 'names': ['comparison', 'data', 'file'], 'deps': [study_dep]}
