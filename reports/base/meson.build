sources += files(
  'fail.c',
  'files.c',
  'number.c',
  'progress.c',
  'text.c',
)
