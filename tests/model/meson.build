suites += {'suite': 'model', 'names': ['session'], 'deps': [model_dep]}
