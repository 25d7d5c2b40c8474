sources += files('floor_sample.c', 'sweep_plan.c', 'sweep_walk.c')
