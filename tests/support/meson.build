support_include = include_directories('..')
wrapped = []
if get_option('b_sanitize') == 'thread'
  foreach name : ['g_mutex_lock', 'g_mutex_unlock', 'g_cond_wait', 'g_atomic_rc_box_release_full']
    wrapped += '-Wl,--wrap=' + name
  endforeach
endif
wrappers = static_library('glib-under-tsan', 'glib-under-tsan.c', dependencies: gio)

support_dep = declare_dependency(
  link_args: wrapped,
  link_whole: wrapped.length() > 0 ? wrappers : [],
  link_with: static_library('support', 'noise.c', 'support.c', 'tables.c', 'workbooks.c', include_directories: support_include,
                            dependencies: checks_dep),
  include_directories: support_include,
  dependencies: checks_dep,
)
