sources += files(
  'batch_job.c',
  'family_run.c',
  'file_walk.c',
  'judged_case.c',
  'pipeline.c',
  'pool.c',
  'stopwatch.c',
)
hot_loops += files('tally.c')
