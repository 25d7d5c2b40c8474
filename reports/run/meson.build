sources += files(
  'bins.c',
  'facts.c',
  'folder.c',
  'own_output.c',
  'results.c',
  'swap.c',
  'tables.c',
  'withheld.c',
  'worst_table.c',
)
