suites += {'suite': 'table', 'names': ['dataset', 'reading', 'values'], 'deps': [table_dep]}
