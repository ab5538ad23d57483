suites += {'suite': 'files', 'names': ['output', 'reading', 'row-sink', 'row-source'], 'deps': [files_dep]}
