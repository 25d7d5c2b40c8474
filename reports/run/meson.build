sources += files(
  'bins.c',
  'facts.c',
  'folder.c',
  'results.c',
  'tables.c',
  'worst_table.c',
)
