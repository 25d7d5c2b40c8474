sources += files(
  'draft.c',
  'fail.c',
  'files.c',
  'number.c',
  'number_read.c',
  'progress.c',
  'text.c',
)
