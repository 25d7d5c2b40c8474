#include "reports/base/number.h"
#include "reports/run/withheld.h"

#include <stdio.h>

static void print_list(const struct text *list) {
    for (const char *next = list->bytes + 1; *next != '\0'; next++) {
        printf(*next == ' ' ? ",%c" : "%c", *next);
    }
}

void withheld_notes_print(const struct withheld_notes *notes) {
    for (int i = 0; i < notes->count; i++) {
        const struct withheld_note *note = &notes->note[i];
        printf("%s %s, so it was not given ", note->kernel, promise_text(note->promise));
        if (note->left_out.length > 0) {
            fputs("the rays of ", stdout);
            print_list(&note->left_out);
        }
        if (note->in_part.length > 0) {
            printf("%s%s of the rays of ", note->left_out.length > 0 ? ", nor " : "",
                   count_grouped(note->rays).text);
            print_list(&note->in_part);
        }
        printf(".\n  To have them judged, %s.\n", promise_remedy(note->promise));
    }
}
