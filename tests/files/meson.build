suites += {'suite': 'files', 'names': ['formats', 'output', 'reading', 'row-sink', 'row-source'], 'deps': [readstat, files_dep]}
