sources += files(
  'batch_job.c',
  'delivery.c',
  'family_run.c',
  'judged_case.c',
  'left_out.c',
  'pipeline.c',
  'pool.c',
  'totals.c',
)
hot_loops += files('tally_tmpl.c')
