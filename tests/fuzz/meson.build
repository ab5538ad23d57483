suites += {
  'suite': 'fuzz',
  'names': ['corpus', 'studies'],
  'deps': [report_dep],
  'sources': files('harness.c', 'study-harness.c'),
}

if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  foreach name, sources : {
    'tables': ['harness.c', '../support/workbooks.c'],
    'studies': ['study-fuzzer.c', 'study-harness.c'],
    'models': ['model-fuzzer.c', 'model-harness.c'],
  }
    executable(name + '-fuzzer', sources, 'interning.c', include_directories: support_include,
               dependencies: report_dep, link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=g_intern_string'])
  endforeach
else
  # So that clang-tidy learns how they are compiled.
  static_library('fuzzers', 'interning.c', 'model-fuzzer.c', 'study-fuzzer.c',
                 include_directories: support_include, dependencies: report_dep, build_by_default: false)
endif
