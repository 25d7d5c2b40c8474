sources += files(
  'case_text.c',
  'cells.c',
  'csv.c',
  'decimal_marks.c',
  'header.c',
  'records.c',
  'sheet.c',
)
