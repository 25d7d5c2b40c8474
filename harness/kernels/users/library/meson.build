sources += files(
  'library.c',
  'library_worker.c',
)
