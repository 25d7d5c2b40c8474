sources += files('summary.c', 'terminal_plot.c', 'terminal_table.c')
