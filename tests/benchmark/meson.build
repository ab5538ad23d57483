benchmark_samplers = executable('benchmark-samplers', 'benchmark-samplers.c',
                                dependencies: samplers_dep)

main_chains = ['smote', 'tomek', 'nearmiss', 'enn', 'smote-tomek']
other_chains = ['borderline-smote', 'adasyn', 'nearmiss:version=2', 'nearmiss:version=3,ratio=1',
                'oss', 'smote-enn', 'bayes-net', 'gan']

foreach name, arguments : {
  'samplers': [main_chains, other_chains],
  'wide': ['--columns=200', main_chains],
  'narrow': ['--rows=1000000', '--rare=5000', '--columns=2', main_chains],
  'one-in-five': ['--rare=10000', main_chains],
  'mixed': ['--columns=20', '--categories=10', main_chains],
  'large': ['--rows=284807', '--rare=492', 'smote', 'tomek', 'nearmiss', 'smote-tomek'],
  'distortion': ['--rows=284807', '--rare=492', '--distortion', 'smote', 'bayes-net'],
}
  benchmark(name, benchmark_samplers, args: arguments, timeout: 600, verbose: true)
endforeach

benchmark('checks', executable('benchmark-checks', 'benchmark-checks.c', dependencies: checks_dep),
          timeout: 300, verbose: true)

benchmark('decisions', executable('benchmark-decisions', 'benchmark-decisions.c', dependencies: decision_dep),
          timeout: 300)

benchmark('reasons', executable('benchmark-reasons', 'benchmark-reasons.c', dependencies: reasons_dep),
          timeout: 900, verbose: true)

benchmark('handover', executable('benchmark-handover', 'benchmark-handover.c', dependencies: checks_dep),
          args: cli, timeout: 900, verbose: true)

benchmark_honesty = executable('benchmark-honesty', 'benchmark-honesty.c', '../decision/simulation.c',
                               dependencies: [support_dep, decision_dep])
benchmark('honesty', benchmark_honesty, timeout: 3600, verbose: true)

benchmark_window = executable('benchmark-window', 'benchmark-window.c', link_with: driver,
                              dependencies: [support_dep, view_dep])
foreach name, shape : {
  'window-start': [],
  'window-large': ['284807', '492', '30'],
  'window-case': ['1000000', '20000', '10', 'case'],
  'window-million': ['1000000', '2000', '10'],
}
  benchmark(name, with_display, args: [benchmark_window, meson.project_build_root() / 'data', shape],
            timeout: 600, verbose: true, depends: schemas)
endforeach

benchmark_memory = executable('benchmark-memory', 'benchmark-memory.c', link_with: driver,
                              dependencies: [support_dep, view_dep])
benchmark('memory', with_display, args: [benchmark_memory, meson.project_build_root() / 'data', '4800', '20000'],
          timeout: 3600, verbose: true, env: test_env, depends: [schemas, statistics_helper, catalogues])

# It takes the scale of the display that it is run on, so it is run by hand.
executable('benchmark-scale', 'benchmark-scale.c', link_with: driver, dependencies: [support_dep, view_dep])
