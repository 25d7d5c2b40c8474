sources += files(
  'call.c',
  'child.c',
  'driver.c',
  'source_file.c',
  'tokens.c',
  'words.c',
  'worker.c',
  'worker_loop.c',
)
