suites += {'suite': 'table', 'names': ['dataset', 'reading', 'scaler', 'values'], 'deps': [table_dep]}
