# Each part may use those above it. assemble.py says how they are written.
routine_parts = files(
  'parts/compiler.h',
  'parts/basics_tmpl.h',
  'parts/pairs_tmpl.h',
  'parts/exact/filter.h',
  'parts/exact/expansion.h',
  'parts/exact/sphere.h',
  'parts/exact/plane.h',
  'parts/compensated/triples_tmpl.h',
  'parts/compensated/quadratic_tmpl.h',
  'parts/compensated/sphere_tmpl.h',
  'parts/compensated/cylinder_tmpl.h',
)

# The build folder comes first among the includes, so the kernels get this rayulp.h. The one beside
# this file is a copy for users to take, and tests/routines/promises.py checks that it is current.
foreach name, folder : {
  'rayulp.h': get_option('includedir'),
  'rayulp.glsl': get_option('datadir') / 'rayulp',
}
  configure_file(
    input: files('assemble.py', name + '.in') + routine_parts,
    output: name,
    command: [find_program('python3'), '@INPUT@'],
    capture: true,
    install_dir: folder,
  )
endforeach
