sources += files(
  'c_source.c',
  'call.c',
  'child.c',
  'compiler.c',
  'compiler_child.c',
  'driver.c',
  'glsl_prune.c',
  'glsl_source.c',
  'serve.c',
  'serve_library.c',
  'source_file.c',
  'tokens.c',
  'user_kernel.c',
  'words.c',
  'worker.c',
)
if has_glsl
  sources += files('glsl_device.c', 'serve_shader.c')
else
  sources += files('glsl_absent.c')
endif
