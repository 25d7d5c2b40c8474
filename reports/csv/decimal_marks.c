#include "reports/csv/decimal_marks.h"

#include "reports/base/fail.h"
#include "reports/base/number.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum mark { POINT, COMMA, MARKS };

struct mark_use {
    _Atomic bool is_decimal;  // in a number that cannot be grouped
    _Atomic bool is_doubtful; // in one that may be; the first of these follows
    struct sheet_row row;
    int column;
    char text[NUMBER_CAPACITY];
};

struct decimal_marks {
    pthread_mutex_t lock;
    struct mark_use use[MARKS];
};

struct decimal_marks *decimal_marks_new(void) {
    struct decimal_marks *marks = allocate(1, sizeof *marks);
    pthread_mutex_init(&marks->lock, nullptr);
    return marks;
}

[[noreturn]] static void refuse(const struct mark_use *use) {
    int whole = (int)strcspn(use->text, ".,");
    sheet_refuse(&use->row, use->column,
                 "'%s' may be thousands or a fraction; write %.*s%s for the first, or %s0 for the "
                 "second",
                 use->text, whole, use->text, use->text + whole + 1, use->text);
}

static void note_new_use(struct decimal_marks *marks, struct mark_use *use, bool is_doubtful,
                         const struct sheet_row *row, int column) {
    pthread_mutex_lock(&marks->lock);
    if (is_doubtful && !use->is_doubtful) {
        use->row = (struct sheet_row){.sheet = row->sheet, .line = row->line};
        use->column = column;
        snprintf(use->text, sizeof use->text, "%s", row->cell[column]);
    }
    *(is_doubtful ? &use->is_doubtful : &use->is_decimal) = true;
    for (enum mark mark = 0; mark < MARKS; mark++) {
        const struct mark_use *other = &marks->use[mark == POINT ? COMMA : POINT];
        if (marks->use[mark].is_doubtful && (other->is_decimal || other->is_doubtful)) {
            refuse(&marks->use[mark]);
        }
    }
    pthread_mutex_unlock(&marks->lock);
}

void decimal_marks_read(struct decimal_marks *marks, const struct sheet_row *row, int column) {
    char *text = row->cell[column];
    char *mark = strpbrk(text, ".,");
    if (mark == nullptr || (*mark == ',' && strpbrk(mark + 1, ".,") != nullptr)) {
        return;
    }
    struct mark_use *use = &marks->use[*mark == '.' ? POINT : COMMA];
    bool is_doubtful = number_may_be_grouped(text);
    if (!(is_doubtful ? use->is_doubtful : use->is_decimal)) {
        note_new_use(marks, use, is_doubtful, row, column);
    }
    *mark = '.';
}

void decimal_marks_close(struct decimal_marks *marks) {
    if (marks->use[POINT].is_doubtful && !marks->use[POINT].is_decimal) {
        refuse(&marks->use[POINT]);
    }
    pthread_mutex_destroy(&marks->lock);
    free(marks);
}
