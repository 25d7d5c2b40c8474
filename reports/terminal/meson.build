sources += files(
  'full_table.c',
  'summary.c',
  'terminal_plot.c',
  'terminal_table.c',
  'unexcused.c',
)
