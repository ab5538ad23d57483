suites += {'suite': 'validation', 'names': ['defaults'], 'deps': [handover_dep]}
