sources += files('built_in.c', 'mesh.c', 'mesh_file.c')
if assimp.found()
  sources += files('assimp.c')
  configure_file(
    output: 'assimp_name.h',
    configuration: {'ASSIMP_LIBRARY': '"libassimp.so.@0@"'.format(assimp.version().split('.')[0])},
  )
else
  sources += files('assimp_absent.c')
endif
