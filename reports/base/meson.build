sources += files(
  'clock.c',
  'disk.c',
  'draft.c',
  'fail.c',
  'files.c',
  'number.c',
  'number_read.c',
  'out_of_memory.c',
  'progress.c',
  'text.c',
  'trouble.c',
)
