sources += files(
  'glsl.c',
  'prune.c',
  'wrapper.c',
)
if has_glsl
  sources += files('device.c', 'shader_worker.c')
else
  sources += files('absent.c')
endif
