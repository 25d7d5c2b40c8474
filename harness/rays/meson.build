sources += files('case_file.c', 'family.c', 'generator.c', 'near_miss.c', 'shape_words.c')
hot_loops += files('draws.c', 'normals.c', 'shoot.c')
vector_variants += [['piece_step', files('piece_step.c'), ['-DNO_FORCED_INLINE', '-O2']]]
subdir('meshes')
