hot_loops = []
subdir('rays')
subdir('kernels')
subdir('engine')
subdir('analyses')
subdir('cli')
# Without this, gcc hands the generator's larger structs of vectors to memcpy and memset.
in_registers = cc.get_id() == 'gcc' ? ['--param=sra-max-scalarization-size-Ospeed=4096'] : []
vector_variants += [['harness', hot_loops, in_registers]]
