suites += {'suite': 'table', 'names': ['dataset', 'scaler'], 'deps': [table_dep]}
