sources += files(
  'fault.c',
  'identify.c',
  'process.c',
  'program.c',
  'protocol.c',
  'session.c',
)
