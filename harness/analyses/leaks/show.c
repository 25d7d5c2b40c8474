// One ray, triangle by triangle.
#include "harness/analyses/leaks/leaks_text.h"
#include "harness/analyses/leaks/meeting.h"
#include "reference/memory.h"
#include "reports/analyses/digits.h"
#include "reports/base/number.h"
#include "reports/terminal/terminal_table.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// Beyond this many, a triangle is listed only if the oracle or the kernel hits it.
constexpr int MOST_MISSES = 8;

static void add_row(struct terminal_table *table, const struct crossings *crossings,
                    struct answer answer) {
    terminal_table_add(table, "%s",
                       !crossing_has(crossings->flags, 0, CROSSING_EXISTS)    ? "miss"
                       : crossing_has(crossings->flags, 0, CROSSING_IS_TOUCH) ? "on its rim"
                                                                              : "hit");
    terminal_table_add(table, "%s", number_brief(crossings->margin).text);
    terminal_table_add(table, "%s%s", answer.hit ? "hit at t = " : "miss",
                       answer.hit ? number_brief(answer.t).text : "");
}

static bool show_kernel(struct pool *pool, int k, const struct aiming *aiming,
                        const struct aimed_ray *ray, const struct patch *patch) {
    static const char *const outcomes[] = {
        [MEETING_UNCOUNTED] = "does not count this ray, under its contract",
        [MEETING_SINGLE] = "hits one triangle",
        [MEETING_LEAK] = "leaks: it hits none of them",
        [MEETING_DOUBLE] = "has a double: it hits more than one",
    };
    const struct kernel *kernel = &pool->lineup->kernel[k];
    struct terminal_table table = {.align = "rlrl"};
    terminal_table_add_row(&table, "triangle|truth|margin");
    terminal_table_add(&table, "%s", kernel->name);
    struct meeting meeting = {};
    struct text commands = {};
    int listed = 0;
    struct cases *cases = allocate(1, sizeof *cases);
    for (int i = 0; i < patch->count; i++) {
        struct ray_case one = aimed_case(aiming, ray, patch->triangle[i]);
        cases->count = 0;
        cases_append(cases, &one, ray->number);
        const struct judged_batch *judged = pipeline_judge(pool_pipeline(pool), cases);
        const struct verdicts *verdicts = &judged->kernel[k];
        struct crossings crossings = crossings_get(&judged->crossings, 0);
        struct answer answer = {verdicts->answers.hit[0] != 0, verdicts->answers.t[0]};
        meeting.is_withheld |= row_set_has(&verdicts->withheld.any, 0);
        meeting_add(&meeting, patch->triangle[i], &crossings,
                    answer_stops_ray(answer, kernel->contract, aiming));
        if (listed < MOST_MISSES || answer.hit ||
            crossing_has(crossings.flags, 0, CROSSING_EXISTS)) {
            terminal_table_add(&table, "%d", ++listed);
            add_row(&table, &crossings, answer);
            text_add(&commands, "  ");
            explain_command_add(&commands, &one, kernel->options);
            text_add(&commands, "\n");
        }
    }
    free(cases);
    putchar('\n');
    terminal_table_print(&table);
    enum meeting_outcome outcome = meeting_outcome(&meeting, patch->facing, kernel->contract);
    if (listed < patch->count) {
        printf("  Both miss the other %d.\n", patch->count - listed);
    }
    printf("\n%s %s. For each row in turn:\n%s", kernel->name, outcomes[outcome], commands.bytes);
    text_free(&commands);
    return outcome == MEETING_LEAK;
}

bool leak_show(struct pool *pool, const struct aiming *aiming, uint64_t number) {
    struct aimed_ray ray = aim_ray(aiming, number);
    struct patch *patch = patch_new(aiming->mesh);
    patch_find(patch, aiming, &ray);
    printf("Ray %" PRIu64 " is aimed at a shared %s. ", number, aim_name(ray.aim));
    bool has_leak = false;
    if (patch->passage == PASSAGE_CLEAN) {
        printf("These are the triangles within rounding of it.\n");
        for (int k = 0; k < pool->lineup->count; k++) {
            has_leak |= show_kernel(pool, k, aiming, &ray, patch);
        }
    } else {
        printf("It does not count, since it %s.\n", passage_words(patch->passage));
    }
    free(patch);
    return has_leak;
}
