sources += files(
  'case_text.c',
  'cells.c',
  'csv.c',
  'records.c',
  'sheet.c',
)
