pipeline_benchmark = executable('pipeline', 'pipeline.c', 'baseline.c', 'baseline_bounded.c', dependencies: core)

benchmark('headline', pipeline_benchmark, args: 'headline', verbose: true, timeout: 300)
benchmark('every family', pipeline_benchmark, args: 'all', verbose: true, timeout: 900)

foreach file, call : {
  'sphere.c': 'hit = hit_sphere(o, d, c, r, t_min, t_max, &t)',
  'sphere.glsl': 'hit = hitSphere(o, d, c, r, t)',
}
  benchmark(
    file,
    pipeline_benchmark,
    args: ['kernel', files('../../docs/examples' / file), call],
    suite: 'users',
    verbose: true,
    timeout: 300,
  )
endforeach

benchmark(
  'a program',
  pipeline_benchmark,
  args: ['program', executable('trivial_program', 'trivial_program.c')],
  suite: 'users',
  verbose: true,
  timeout: 300,
)

benchmark(
  'C callback',
  executable(
    'library',
    'library.c',
    c_args: '-Wno-missing-prototypes', # the example kernel has no header
    include_directories: root,
    dependencies: [librayulp_dep, library_dependencies],
  ),
  args: [rayulp, files('../../docs/examples/sphere.c'), meson.current_build_dir() / 'callback-run'],
  suite: 'users',
  verbose: true,
  timeout: 300,
)

benchmark('every command', python, args: [files('commands.py'), rayulp], verbose: true, timeout: 900)
