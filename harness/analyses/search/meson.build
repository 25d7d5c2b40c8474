sources += files('climb.c', 'search.c', 'search_summary.c', 'shorten.c')
hot_loops += files('breed.c')
