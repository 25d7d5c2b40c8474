sources += files('asked.c', 'chance.c', 'check.c', 'check_text.c', 'tail.c')
