sources += files('bounce_summary.c', 'bouncing.c', 'cures.c')
hot_loops += files('spawn_tmpl.c')
