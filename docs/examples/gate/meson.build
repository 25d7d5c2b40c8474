project('geometry', 'c')

geometry = static_library('geometry', 'geometry.c', dependencies: meson.get_compiler('c').find_library('m'))
adapter = shared_module('adapter', 'adapter.c', link_with: geometry)

test(
  'accuracy',
  find_program('gate.sh'),
  args: [
    '--tap-decides',
    find_program('rayulp').full_path(),
    files('budget.csv'),
    meson.current_build_dir() / 'accuracy',
    ['--kernel', adapter.full_path(), '--name', 'sphere_hit'],
    ['--family', 'typical,grazing,far,inside', '--rays', '1e5'],
  ],
  depends: adapter,
  protocol: 'tap',
)
