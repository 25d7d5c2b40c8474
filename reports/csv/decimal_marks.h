// Between semicolons the decimal mark may be a point or a comma, and the other one may group
// thousands. So 12.000 is twelve or twelve thousand, and only the rest of the file can say which.
#pragma once

#include "reports/csv/sheet.h"

struct decimal_marks;

struct decimal_marks *decimal_marks_new(void);

// Notes the mark in a cell that is read as a number, and makes a decimal comma a point. It refuses
// a number that may be grouped once the file has shown the other mark. Any thread may call it.
void decimal_marks_read(struct decimal_marks *marks, const struct sheet_row *row, int column);

// Refuses a number such as 12.000 if no other has shown that a point is decimal. Frees the marks.
void decimal_marks_close(struct decimal_marks *marks);
