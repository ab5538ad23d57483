suites += {'suite': 'learners', 'names': ['models'], 'deps': [learners_dep]}
