sources += files('clues.c', 'findings.c', 'hints.c')
