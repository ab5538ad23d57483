model_deps = [report_dep]
model_lib = static_library(
  'cw-model',
  files(
    'activity.c',
    'chain-edits.c',
    'contest.c',
    'data-edits.c',
    'document.c',
    'engine.c',
    'explorer-work.c',
    'explorer.c',
    'export.c',
    'history.c',
    'labelling.c',
    'option.c',
    'preferences.c',
    'recovery.c',
    'row-list.c',
    'scenario-edits.c',
    'session.c',
    'settings.c',
    'slideshow.c',
    'slot.c',
    'typed-number.c',
  ),
  dependencies: model_deps,
)
model_dep = declare_dependency(link_with: model_lib, dependencies: model_deps)
