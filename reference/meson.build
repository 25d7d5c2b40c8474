sources += files(
  'cases.c',
  'contract.c',
  'exact.c',
  'exact_form.c',
  'exact_solve.c',
  'exact_steps.c',
  'floor/exact_floor.c',
  'floor/nearby_hit.c',
  'oracle.c',
  'precision.c',
  'rescale.c',
  'crossings.c',
  'memory.c',
  'shapes/principal_axes.c',
  'shape.c',
  'truth_of.c',
  'typed/typed_truth.c',
  'vector_set.c',
)

arithmetic_source = files('arithmetic_tmpl.c')
filter_source = files('filter/bounded_tmpl.c', 'filter/filter_tmpl.c', 'filter/solver_tmpl.c')

vector_variants += [
  ['filter_narrow', filter_source, ['-DFILTER_STAGE=narrow']],
  ['filter_wide', filter_source + files('filter/newton_tmpl.c'), ['-DFILTER_STAGE=wide']],
  ['filter_careful', filter_source, ['-DFILTER_STAGE=careful']],
  ['reference', arithmetic_source + files('floor/quick_floor_tmpl.c', 'judge_tmpl.c', 'promises_tmpl.c', 'truth_tmpl.c'), []],
]
