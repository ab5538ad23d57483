support_include = include_directories('..')
support_dep = declare_dependency(
  link_with: static_library('support', 'support.c', 'tables.c', include_directories: support_include,
                            dependencies: table_dep),
  include_directories: support_include,
  dependencies: table_dep,
)
