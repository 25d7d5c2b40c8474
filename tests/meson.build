cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

# A filter that is wrong on purpose, to show that the tests and the audit would notice.
shrunken_filter = static_library(
  'filter_shrunk',
  filter_source + bounded_source,
  c_args: ['-DVECTOR_SET=shrunk', '-DNO_FORCED_INLINE', '-DFILTER_STAGE=wide', '-DFILTER_BOUND_SCALE=0x1p-20', '-Wno-missing-prototypes'],
  include_directories: root,
  dependencies: libraries,
  override_options: ['optimization=1'],
)

# Likewise, for the check of the arithmetic.
loose_arithmetic = []
foreach name, arguments : {
  'contracted': ['-ffp-contract=fast'] + vector_sets.get('avx2', []),
  'reordered': ['-fassociative-math', '-fno-signed-zeros'],
  'finite': ['-ffinite-math-only'],
}
  loose_arithmetic += static_library(
    'arithmetic_' + name,
    arithmetic_source,
    c_args: ['-DVECTOR_SET=' + name, '-O2', '-w'] + arguments,
    include_directories: root,
    dependencies: libraries,
  )
endforeach

test_support = declare_dependency(
  link_with: static_library(
    'test_support',
    files('support/random.c', 'support/rational.c', 'support/rational_bounded.c', 'support/rational_margin.c', 'support/samples.c'),
    link_whole: [shrunken_filter] + loose_arithmetic,
    dependencies: [core, cmocka],
  ),
  dependencies: [core, cmocka],
)

write_ties = executable('write_ties', 'routines/write_ties.c', dependencies: test_support)

test_environment = {
  'RAYULP': rayulp.full_path(),
  'RAYULP_SOURCE': meson.project_source_root(),
  'RAYULP_TIES': write_ties.full_path(),
  'RAYULP_GLSL': meson.project_build_root() / 'harness/routines/rayulp.glsl',
  'PYTHONPATH': ':'.join(meson.current_source_dir() / 'support', meson.current_source_dir() / 'mutation'),
  'PYTHONDONTWRITEBYTECODE': '1',
}

# cmocka programs.
unit_tests = [
  'harness/bounded_formulas',
  'harness/families',
  'harness/family_run',
  'harness/formulas',
  'harness/generator',
  'harness/judge',
  'harness/production_formulas',
  'reference/arithmetic',
  'reference/exact_solve',
  'reference/floor',
  'reference/hard_cases',
  'reference/nearby_hit',
  'reference/oracle',
  'reference/truth',
  'reference/ulp',
  'reports/chance',
  'reports/number',
  'routines/exact',
]

# Python tests of the command line.
command_tests = [
  'cli/bench',
  'cli/bounce',
  'cli/budgets',
  'cli/case_files',
  'cli/check',
  'cli/complaints',
  'cli/contracts',
  'cli/diagnose',
  'cli/explain',
  'cli/gate',
  'cli/leaks',
  'cli/merge',
  'cli/nightly',
  'cli/pins',
  'cli/render',
  'cli/report',
  'cli/run',
  'cli/search',
  'cli/slurm',
  'cli/stored',
  'cli/summary',
  'cli/sweep',
  'cli/unjudged',
  'cli/usage',
  'routines/compilers',
  'routines/limits',
  'mutation/quick',
  'routines/promises',
  'users/analyses',
  'users/compiled',
  'users/examples',
  'users/identity',
  'users/isolation',
  'users/languages',
  'users/program',
  'users/shaders',
]

unit_programs = {}
foreach name : unit_tests
  unit_programs += {name: executable(name.underscorify(), name + '.c', dependencies: test_support)}
endforeach

# The filter's own operations differ from stage to stage.
foreach name : ['reference/ball', 'reference/estimate', 'reference/margin', 'reference/shares']
  foreach stage : ['narrow', 'wide', 'careful']
    unit_programs += {
      name / stage: executable(
        name.underscorify() + '_' + stage,
        name + '.c',
        c_args: '-DFILTER_STAGE=' + stage,
        dependencies: test_support,
        override_options: ['optimization=1'],
      ),
    }
  endforeach
endforeach

foreach name, program : unit_programs
  test(
    name,
    program,
    env: test_environment + {'CMOCKA_MESSAGE_OUTPUT': 'TAP'},
    suite: 'unit',
    protocol: 'tap',
    timeout: 300,
  )
endforeach

python = find_program('python3')
foreach name : command_tests
  test(
    name,
    python,
    args: [files('support/run_tap.py'), files(name + '.py')],
    env: test_environment,
    depends: [rayulp, write_ties],
    suite: name.split('/')[0],
    protocol: 'tap',
    timeout: 600,
  )
endforeach

# gate.sh also fails a kernel or family that has no budget.
foreach shape : [
  'sphere', 'plane', 'plane-eq', 'ellipsoid', 'cylinder', 'cone', 'paraboloid', 'quadric',
  'triangle', 'box', 'disc', 'capsule', 'capped-cylinder', 'capped-cone', 'clipped-quadric',
]
  test(
    'budgets/' + shape,
    find_program('../docs/examples/gate/gate.sh'),
    args: [
      '--tap-decides',
      rayulp,
      files('budgets' / shape + '.csv'),
      meson.current_build_dir() / 'budget-runs' / shape,
      ['--shape', shape, '--precision=all', '--family=all', '--kernel=all', '--rays=1e5'],
    ],
    protocol: 'tap',
    timeout: 300,
  )
endforeach

subdir('library')
subdir('benchmarks')

if get_option('fuzz')
  executable(
    'fuzz_parsers',
    'fuzz/parsers.c',
    link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=fail,--wrap=fopen'],
    dependencies: core,
  )
else
  # Compiled all the same, so that it keeps up with the parsers.
  static_library('fuzz_parsers', 'fuzz/parsers.c', dependencies: core)
endif
