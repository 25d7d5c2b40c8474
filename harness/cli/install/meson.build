datadir = get_option('datadir')

if meson.can_run_host_binaries()
  man_page = custom_target(
    output: 'rayulp.1',
    command: executable('man_page', 'man_page.c', dependencies: core),
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif

install_data('completion.bash', rename: 'rayulp', install_dir: datadir / 'bash-completion/completions')
install_data(
  meson.project_source_root() / 'docs/examples/rayulp-slurm',
  install_dir: get_option('bindir'),
  install_mode: 'rwxr-xr-x',
)
install_subdir(meson.project_source_root() / 'docs', install_dir: datadir / 'doc/rayulp')
install_data(
  meson.project_source_root() / 'README.md',
  meson.project_source_root() / 'LICENSE',
  install_dir: datadir / 'doc/rayulp',
)

import('pkgconfig').generate(
  name: 'rayulp',
  description: 'Accurate ray intersection routines, in one header',
  libraries: '-lm',
  variables: [
    'rayulp=${prefix}' / get_option('bindir') / 'rayulp',
    'glsl=${prefix}' / datadir / 'rayulp/rayulp.glsl',
  ],
  install_dir: datadir / 'pkgconfig',
)

# The same for a project that has this one as a subproject.
meson.override_dependency(
  'rayulp',
  declare_dependency(include_directories: '../../routines', dependencies: cc.find_library('m')),
)
