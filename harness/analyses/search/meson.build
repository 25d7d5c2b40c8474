sources += files('climb.c', 'combination.c', 'search.c', 'search_summary.c', 'shorten.c')
hot_loops += files('breed_tmpl.c')
