sources += files('dialect.c', 'globals.c', 'glsl.c', 'prune.c', 'shader_text.c', 'uniform_names.c', 'wrapper.c')
if has_glsl
  sources += files('device.c', 'mediump.c', 'shader_worker.c', 'uniform_value.c', 'uniforms.c')
else
  sources += files('absent.c')
endif
