sources += files(
  'nights.c',
  'rerun.c',
  'shard_facts.c',
  'shards.c',
  'stored.c',
  'stored_results.c',
  'stored_rows.c',
  'summary_file.c',
)
