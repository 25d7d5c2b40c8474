foreach name, link_arguments : {'api': '-Wl,--wrap=posix_memalign,--wrap=fsync', 'state': []}
  test(
    'library' / name,
    executable(
      'library_' + name,
      name + '.c',
      c_args: '-Wno-missing-prototypes', # the example kernel has no header
      link_args: link_arguments,
      link_with: librayulp_static,
      include_directories: [root, library_include],
      dependencies: [cmocka, library_dependencies],
    ),
    env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'},
    protocol: 'tap',
    timeout: 300,
  )
endforeach

# A sanitized library loads only into a sanitized program, which the examples are not.
if get_option('b_sanitize') == 'none'
  test(
    'library/installed',
    python,
    args: files('../support/run_tap.py', 'installed.py'),
    env: test_environment + {'RAYULP_BUILD': meson.global_build_root()},
    depends: [rayulp, man_page, librayulp_static, librayulp_shared],
    protocol: 'tap',
    timeout: 600,
  )
endif
