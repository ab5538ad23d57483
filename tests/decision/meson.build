suites += {'suite': 'decision', 'names': ['comparison'], 'deps': [decision_dep]}
