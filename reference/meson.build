sources += files(
  'cases.c',
  'contract.c',
  'exact.c',
  'exact_form.c',
  'exact_pieces.c',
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
filter_source = files('filter/filter_tmpl.c', 'filter/solver_tmpl.c')
bounded_source = files('filter/bounded_tmpl.c')

foreach stage : ['narrow', 'wide', 'careful']
  vector_variants += [
    ['filter_' + stage, filter_source, ['-DFILTER_STAGE=' + stage]],
    # Long stretches of explicit vectors. More optimisation would only double the build's time.
    ['bounded_' + stage, bounded_source, ['-DFILTER_STAGE=' + stage, '-O1']],
  ]
endforeach
vector_variants += [
  ['newton', files('filter/newton_tmpl.c'), ['-DFILTER_STAGE=wide', '-O1']],
  ['floor', files('floor/quick_floor_tmpl.c'), ['-DNO_FORCED_INLINE', '-O2']],
  ['reference', arithmetic_source + files('judge_tmpl.c', 'promises_tmpl.c', 'truth_tmpl.c'), []],
]
