suites += {'suite': 'projection', 'names': ['projection'], 'deps': [projection_dep]}
