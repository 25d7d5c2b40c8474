project(
  'rayulp',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  # c2x is C23 under the name that Debian 12's meson knows.
  default_options: ['c_std=c2x', 'optimization=3', 'debug=false', 'warning_level=2'],
)

cc = meson.get_compiler('c')
fs = import('fs')

if not cc.version().version_compare({'gcc': '>= 16', 'clang': '>= 22'}.get(cc.get_id(), '< 0'))
  error('rayulp needs GCC 16 or clang 22, not @0@ @1@: set CC to one'.format(cc.get_id(), cc.version()))
endif

add_project_arguments('-D_GNU_SOURCE', language: 'c')
add_project_arguments(
  cc.get_supported_arguments(
    '-Wpedantic',
    '-Wshadow',
    '-Wconversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  ),
  language: 'c',
)

# A double that slips into a float formula would change it. clang would also flag every NAN.
if cc.get_id() == 'gcc'
  add_project_arguments('-Wdouble-promotion', language: 'c')
endif

# Every target needs this. Its arguments come after CFLAGS, and so overrule them, as the project's
# would not. reference/arithmetic_tmpl.c refuses the flags that they cannot undo.
no_fast_math = ['-fno-fast-math', '-fno-unsafe-math-optimizations']
# Only a later -O keeps -Ofast from linking in the code that turns flush-to-zero on.
no_ofast = '-Ofast' in get_option('c_args') + get_option('c_link_args') ? ['-O3'] : []
# A subproject has its parent's standard and optimisation, whatever default_options says.
own_options = meson.is_subproject() ? ['-std=c2x', '-O3'] : []
strict_arithmetic = declare_dependency(
  # The last two change no result, and let the compiler vectorise square roots and choices.
  compile_args: own_options + no_ofast + no_fast_math + ['-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math'],
  link_args: no_ofast + no_fast_math,
)

# Not dependency('openmp'): Debian 12's meson does not know the OpenMP version of GCC 16.
cc.has_header('omp.h', args: '-fopenmp', required: true)
openmp = declare_dependency(compile_args: '-fopenmp', link_args: '-fopenmp')

cc.has_header('Random123/threefry.h', required: true)
# What librayulp links too. harness/library/rayulp.cps.in has the same list.
core_libraries = [
  dependency('mpfr', version: '>= 4.0'),
  dependency('gmp'),
  dependency('libxxhash', version: '>= 0.8'),
  cc.find_library('m'),
]
threads = dependency('threads')
libraries = [strict_arithmetic] + core_libraries + [
  dependency('libpng', version: '>= 1.6.22'),
  openmp,
  threads,
  cc.find_library('dl', required: false),
]

epoxy = dependency('epoxy', version: '>= 1.5', required: get_option('glsl'))
has_glsl = epoxy.found() and cc.has_header('epoxy/egl.h', dependencies: epoxy, required: get_option('glsl'))
if has_glsl
  libraries += epoxy
endif

# Only its headers: the library is large, so it is loaded when a mesh is read.
assimp = dependency('assimp', version: '>= 5.0', required: get_option('assimp'))
libraries += assimp.partial_dependency(compile_args: true, includes: true)

# Sources include one another by their path from here.
root = include_directories('.')

configure_file(
  output: 'version.h',
  configuration: {
    'RAYULP_VERSION': '"@0@"'.format(meson.project_version()),
    'RAYULP_COMPILER': '"@0@ @1@"'.format(cc.get_id(), cc.version()),
  },
)

# The hot loops are built once for each of these. reference/vector_set.c chooses at run time.
vector_sets = {'generic': []}
if host_machine.cpu_family() == 'x86_64' and not get_option('avx')
  add_project_arguments('-DONLY_GENERIC', language: 'c')
  vector_sets = {'generic': ['-DNO_FORCED_INLINE']}
elif host_machine.cpu_family() == 'x86_64'
  # Tuned generically, gcc copies structs of vectors in halves, and the next load then stalls.
  avx2 = ['-mavx2', '-mfma', '-mbmi', '-mbmi2', '-mtune=skylake']
  vector_sets += {
    # Without FMA instructions, the time goes to calling fma() whatever is inlined.
    'generic': ['-DNO_FORCED_INLINE'],
    'avx2': avx2,
    'avx512': avx2 + ['-mavx512f', '-mavx512dq', '-mavx512vl', '-mavx512bw', '-mprefer-vector-width=512'],
  }
endif

# Each folder adds to these. A variant is [name, sources, arguments], built for every vector set.
sources = []
vector_variants = []
parts = []

subdir('reference')
subdir('reports')
subdir('harness')

foreach set, set_arguments : vector_sets
  foreach variant : vector_variants
    arguments = set_arguments + ['-DVECTOR_SET=' + set] + variant[2]
    # clang obeys always_inline before it simplifies the callee, and then takes minutes a file.
    if cc.get_id() == 'clang' and '-DNO_FORCED_INLINE' not in arguments + get_option('c_args')
      arguments += ['-mllvm', '-inlinehint-threshold=1000000']
    endif
    parts += static_library(
      variant[0] + '_' + set,
      variant[1],
      c_args: arguments,
      include_directories: root,
      implicit_include_directories: false,
      pic: true,
      dependencies: libraries,
    )
  endforeach
endforeach

# The program and librayulp both link these, so each is compiled once.
core_objects = static_library(
  'rayulp',
  sources,
  link_whole: parts,
  pic: true,
  include_directories: root,
  dependencies: libraries,
)
core = declare_dependency(link_with: core_objects, include_directories: root, dependencies: libraries)

rayulp = executable('rayulp', 'harness/cli/main.c', dependencies: core, install: true)

if meson.can_run_host_binaries()
  run_target(
    'nightly',
    command: [rayulp, 'nightly', '--history', meson.project_source_root() / 'rayulp-history'],
  )
endif

subdir('harness/routines')
subdir('harness/library')
subdir('harness/cli/install')
if not meson.is_subproject() or get_option('tests').enabled()
  subdir('tests')
endif
