sources += files('aim.c', 'leaks.c', 'leaks_summary.c', 'leaks_tables.c', 'patch.c', 'show.c')
