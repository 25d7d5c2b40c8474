sources += files('formula.c', 'kernel.c', 'lineup.c', 'lineup_use.c')
hot_loops += files('batch_tmpl.c')
subdir('users')

formula_source = files('bounded_formulas_tmpl.c', 'formula_table_tmpl.c', 'whole_formulas_tmpl.c')
foreach bits : ['32', '64']
  vector_variants += [['formulas_' + bits, formula_source, ['-DREAL_BITS=' + bits]]]
  parts += static_library(
    'formulas_' + bits + '_traced',
    formula_source,
    c_args: ['-DREAL_BITS=' + bits, '-DVECTOR_SET=traced', '-DTRACED'],
    include_directories: root,
    implicit_include_directories: false,
    dependencies: libraries,
  )
endforeach
