view_deps = [model_dep, adwaita]
view_lib = static_library(
  'cw-view',
  ui_resources,
  files(
    'application.c',
    'cell-rows.c',
    'chooser.c',
    'classes-card.c',
    'cost-matrix.c',
    'decision-page.c',
    'dialogs.c',
    'exports.c',
    'figure-card.c',
    'figure-view.c',
    'metrics-card.c',
    'outcomes-card.c',
    'pane.c',
    'params-editor.c',
    'progress.c',
    'resampling-page.c',
    'rows-view.c',
    'scenario-editor.c',
    'setting-row.c',
    'step-editor.c',
    'terms-editor.c',
    'validation-editor.c',
    'verdict-bar.c',
    'welcome.c',
    'window-actions.c',
    'window-exports.c',
    'window-files.c',
    'window.c',
  ),
  dependencies: view_deps,
)
# Whole, since nothing refers to the resources by name.
view_dep = declare_dependency(link_whole: view_lib, dependencies: view_deps)

window = executable('counterweight', 'main.c', dependencies: view_dep, install: true)
