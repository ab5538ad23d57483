suites += {'suite': 'projection', 'names': ['map', 'projection'], 'deps': [projection_dep]}
