sources += files(
  'camera.c',
  'exposure.c',
  'render_summary.c',
)
hot_loops += files('camera_shoot_tmpl.c', 'paint_tmpl.c')
