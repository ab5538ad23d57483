suites += {'suite': 'metrics', 'names': ['curves'], 'deps': [metrics_dep]}
