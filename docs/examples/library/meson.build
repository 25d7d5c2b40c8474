# This finds an installed librayulp, or else builds the copy in subprojects/rayulp.
project('sphere_test', 'c', default_options: 'c_std=c99')

dependencies = [
  dependency('librayulp', fallback: 'rayulp'),
  dependency('rayulp', fallback: 'rayulp'), # the drop-in header
  dependency('cmocka'),
]
test('spheres', executable('sphere_test', 'sphere_test.c', dependencies: dependencies))
