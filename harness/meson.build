hot_loops = []
subdir('rays')
subdir('kernels')
subdir('engine')
subdir('analyses')
subdir('cli')
vector_variants += [['harness', hot_loops, []]]
