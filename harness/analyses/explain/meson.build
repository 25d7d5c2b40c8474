sources += files(
  'blame.c',
  'blame_text.c',
  'explain_crossings.c',
  'explain_kernels.c',
  'explain_truth.c',
  'explain_typed.c',
  'fault.c',
  'steps.c',
)
