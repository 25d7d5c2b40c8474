sources += files(
  'compiled.c',
  'compiler.c',
  'compiler_child.c',
  'wrapper.c',
)
