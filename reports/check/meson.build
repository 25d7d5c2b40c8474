sources += files('chance.c', 'check.c', 'check_text.c')
