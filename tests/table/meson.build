suites += {'suite': 'table', 'names': ['dataset', 'guesses', 'scaler'], 'deps': [table_dep]}
