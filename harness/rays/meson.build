sources += files('case_file.c', 'family.c', 'generator.c', 'near_miss.c', 'shape_words.c')
hot_loops += files('draws_tmpl.c', 'normals_tmpl.c', 'shoot_tmpl.c')
vector_variants += [['piece_step', files('piece_step_tmpl.c'), ['-DNO_FORCED_INLINE', '-O2']]]
subdir('meshes')
