sources += files('floor_sample.c', 'probe.c', 'safe_range.c', 'sweep_plan.c', 'sweep_walk.c')
