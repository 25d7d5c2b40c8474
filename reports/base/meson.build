sources += files(
  'fail.c',
  'files.c',
  'number.c',
  'number_read.c',
  'progress.c',
  'text.c',
)
