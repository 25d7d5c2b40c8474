sources += files('file_run.c', 'file_walk.c', 'pinned_scene.c', 'run_plan.c', 'run_record.c')
