suites += {'suite': 'files', 'names': ['output', 'reading'], 'deps': [files_dep]}
