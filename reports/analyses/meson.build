sources += files(
  'bench_table.c',
  'digits.c',
  'sweep.c',
  'sweep_print.c',
)
