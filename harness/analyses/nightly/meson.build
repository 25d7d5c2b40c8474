sources += files('night.c', 'replay.c')
