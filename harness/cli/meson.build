sources += files(
  'against.c',
  'choices.c',
  'commands.c',
  'help.c',
  'jobs.c',
  'kernel_options.c',
  'options.c',
  'run_facts.c',
  'scene_words.c',
  'shared_options.c',
  'user_scene.c',
)
subdir('commands')
