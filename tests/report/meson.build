suites += {'suite': 'report', 'names': ['deck', 'figures'], 'deps': [report_dep]}
