sources += files(
  'call.c',
  'child.c',
  'command.c',
  'driver.c',
  'loaded_code.c',
  'source_file.c',
  'supervisor.c',
  'tokens.c',
  'words.c',
  'worker.c',
  'worker_loop.c',
)
