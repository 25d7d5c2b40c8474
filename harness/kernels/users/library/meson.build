sources += files(
  'library.c',
  'library_worker.c',
  'missing.c',
)
