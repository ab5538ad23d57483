suites += {'suite': 'fuzz', 'names': ['corpus'], 'deps': [formulas_dep], 'sources': files('harness.c')}

if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  executable('fuzzer', 'harness.c', '../support/workbooks.c', include_directories: support_include,
             dependencies: [checks_dep, formulas_dep],
             link_args: '-fsanitize=fuzzer')
endif
