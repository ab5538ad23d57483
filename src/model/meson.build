model_deps = [report_dep]
model_lib = static_library(
  'cw-model',
  files(
    'edits/chain-edits.c',
    'edits/data-edits.c',
    'edits/scenario-edits.c',
    'edits/setting-edits.c',
    'edits/slideshow.c',
    'lists/labelling.c',
    'lists/option.c',
    'lists/row-list.c',
    'scatter/explorer-work.c',
    'scatter/explorer.c',
    'session/activity.c',
    'session/document.c',
    'session/engine.c',
    'session/export.c',
    'session/history.c',
    'session/preferences.c',
    'session/recovery.c',
    'session/scenario-runner.c',
    'session/session.c',
    'session/slot.c',
  ),
  dependencies: model_deps,
)
model_dep = declare_dependency(link_with: model_lib, dependencies: model_deps)
