sources += files(
  'elf_hash.c',
  'identify.c',
  'library.c',
  'library_worker.c',
  'missing.c',
)
