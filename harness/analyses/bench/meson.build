sources += files('stopwatch.c')
