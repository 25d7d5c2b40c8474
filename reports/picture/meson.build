sources += files('font.c', 'picture.c', 'plate.c')
