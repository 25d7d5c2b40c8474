sources += files('case_file.c', 'family.c', 'generator.c')
hot_loops += files('draws.c', 'normals.c', 'shoot.c')
