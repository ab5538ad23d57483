plot_deps = [base_dep, pangocairo]
plot_lib = static_library(
  'cw-plot',
  files(
    'axis.c',
    'bars.c',
    'canvas.c',
    'chart.c',
    'contour.c',
    'density.c',
    'export.c',
    'figure.c',
    'labels.c',
    'legend.c',
    'stamp.c',
    'strips.c',
    'texture.c',
    'theme.c',
    'trace.c',
  ),
  include_directories: src_include,
  dependencies: plot_deps,
)
plot_dep = declare_dependency(
  link_with: plot_lib,
  include_directories: src_include,
  dependencies: plot_deps,
)
