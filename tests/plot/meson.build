suites += {'suite': 'plot', 'names': ['drawing'], 'deps': [plot_dep], 'env': pdf_env}
