suites += {'suite': 'fuzz', 'names': ['corpus'], 'deps': [table_dep], 'sources': files('harness.c')}
