sources += files('file_run.c', 'file_walk.c', 'run_plan.c', 'run_record.c')
