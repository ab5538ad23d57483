suites += {'suite': 'report', 'names': ['figures'], 'deps': [report_dep]}
