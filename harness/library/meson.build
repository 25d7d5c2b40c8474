library_api = static_library(
  'rayulp_api',
  'call.c',
  'callback.c',
  'generate.c',
  'judge.c',
  'names.c',
  'rows.c',
  'run.c',
  'settings.c',
  'workers.c',
  'write.c',
  pic: true,
  include_directories: root,
  dependencies: libraries,
)

# The linker takes from the program's own objects what the API needs, and joins it into one. Our
# inner names can then be made local, which keeps them out of the static library too.
library_joined = custom_target(
  input: [library_api, core_objects],
  output: 'joined.o',
  command: [
    cc.cmd_array(),
    cc.get_supported_link_arguments('-flinker-output=nolto-rel'),
    ['-r', '-nostdlib', '-Wl,--whole-archive', '@INPUT0@', '-Wl,--no-whole-archive', '@INPUT1@'],
    ['-o', '@OUTPUT@'],
  ],
)
library_object = custom_target(
  input: library_joined,
  output: 'rayulp.o',
  command: [find_program('objcopy'), '--wildcard', '--keep-global-symbol=rayulp_*', '@INPUT@', '@OUTPUT@'],
)

library_abi = '0'
library_dependencies = [strict_arithmetic, core_libraries, threads]
librayulp_static = static_library('rayulp', library_object, dependencies: library_dependencies, install: true)
librayulp_shared = shared_library(
  'rayulp',
  library_object,
  version: meson.project_version(),
  soversion: library_abi,
  dependencies: library_dependencies,
  install: true,
)
install_headers('include/librayulp.h')

library_include = include_directories('include')
librayulp_dep = declare_dependency(
  link_with: get_option('default_library') == 'static' ? librayulp_static : librayulp_shared,
  include_directories: library_include,
)
meson.override_dependency('librayulp', librayulp_dep)

library_description = 'Judges ray intersection code against an exact oracle'
import('pkgconfig').generate(
  name: 'librayulp',
  description: library_description,
  libraries: ['-L${libdir}', '-lrayulp'],
  libraries_private: [core_libraries, threads],
)

# What CMake's find_package reads. Its paths are from the prefix, so an installed copy can move.
configure_file(
  input: 'rayulp.cps.in',
  output: 'rayulp.cps',
  configuration: {
    'DESCRIPTION': library_description,
    'VERSION': meson.project_version(),
    'ABI': library_abi,
    'BINDIR': '@prefix@' / get_option('bindir'),
    'LIBDIR': '@prefix@' / get_option('libdir'),
    'INCLUDEDIR': '@prefix@' / get_option('includedir'),
  },
  install_dir: get_option('libdir') / 'cps/rayulp',
)
