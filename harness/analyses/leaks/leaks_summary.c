#include "harness/analyses/leaks/leaks_text.h"
#include "reports/base/number.h"
#include "reports/terminal/terminal_table.h"

#include <stdio.h>

// With this many rays and no hit on one face, the kernel culls it.
constexpr uint64_t TELLING_HITS = 100;

static void print_count(const char *lead, uint64_t count, const char *one, const char *many) {
    if (count > 0) {
        printf("%s%s %s", lead, count_grouped(count).text, count == 1 ? one : many);
    }
}

static void print_mesh(const struct surveyed_mesh *surveyed) {
    const struct mesh *mesh = surveyed->aiming.mesh;
    printf("  %s", surveyed->name);
    print_count(": ", mesh->given_triangles, "triangle", "triangles");
    print_count(", ", mesh->flaws.border_edges, "border edge", "border edges");
    print_count(", ", mesh->flaws.branching_edges, "edge with more than two faces",
                "edges with more than two faces");
    print_count(", ", mesh->flaws.degenerate_faces, "degenerate face", "degenerate faces");
    print_count(", ", mesh->flaws.pinched_vertices, "pinched vertex", "pinched vertices");
    putchar('\n');
}

static void print_rays(const struct leak_survey *survey) {
    uint64_t rays[PASSAGES] = {};
    uint64_t total = 0;
    for (int i = 0; i < survey->count; i++) {
        for (enum passage passage = 0; passage < PASSAGES; passage++) {
            rays[passage] += survey->mesh[i].results->rays[passage];
            total += survey->mesh[i].results->rays[passage];
        }
    }
    printf("\nOf %s rays, %s pass cleanly through the surface, and only those count.\n",
           count_grouped(total).text, count_grouped(rays[PASSAGE_CLEAN]).text);
    for (enum passage passage = PASSAGE_CLEAN + 1; passage < PASSAGES; passage++) {
        if (rays[passage] > 0) {
            printf("  %s %s.\n", count_grouped(rays[passage]).text, passage_words(passage));
        }
    }
    putchar('\n');
}

static void add_share(struct terminal_table *table, uint64_t count, uint64_t rays) {
    terminal_table_add(table, "%s", rays > 0 ? share_brief(count, rays).text : "-");
}

// A kernel that never leaks has one row for all the meshes.
static void print_table(const struct leak_survey *survey) {
    struct terminal_table table = {.align = "llrrrr"};
    terminal_table_add_row(&table, "||leaks at|leaks at|doubles at|doubles at");
    terminal_table_add_row(&table, "kernel|mesh|edges|vertices|edges|vertices");
    for (int k = 0; k < survey->lineup->count; k++) {
        bool is_summed = survey->count > 1 && leak_survey_counts(survey, k, AIMS).leaks == 0;
        for (int i = 0; i < (is_summed ? 1 : survey->count); i++) {
            struct leak_counts counts[AIMS];
            for (enum aim aim = 0; aim < AIMS; aim++) {
                counts[aim] = is_summed ? leak_survey_counts(survey, k, aim)
                                        : survey->mesh[i].results->kernel[k][aim].counts;
            }
            terminal_table_add(&table, "%s", i == 0 ? survey->lineup->kernel[k].name : "");
            terminal_table_add(&table, "%s", is_summed ? "all" : survey->mesh[i].name);
            add_share(&table, counts[AIM_EDGE].leaks, counts[AIM_EDGE].rays);
            add_share(&table, counts[AIM_VERTEX].leaks, counts[AIM_VERTEX].rays);
            add_share(&table, counts[AIM_EDGE].doubles, counts[AIM_EDGE].rays);
            add_share(&table, counts[AIM_VERTEX].doubles, counts[AIM_VERTEX].rays);
        }
    }
    terminal_table_print(&table);
    putchar('\n');
}

static void print_worst(const struct leak_survey *survey, int k) {
    const struct surveyed_mesh *where = survey->mesh;
    struct leak worst = {.margin = -1};
    for (int i = 0; i < survey->count; i++) {
        for (enum aim aim = 0; aim < AIMS; aim++) {
            const struct leak_tally *tally = &survey->mesh[i].results->kernel[k][aim];
            if (tally->worst_count > 0 && tally->worst->margin > worst.margin) {
                worst = *tally->worst;
                where = &survey->mesh[i];
            }
        }
    }
    struct text command = {};
    leak_add_show_command(&command, where, &survey->lineup->kernel[k], worst.ray);
    printf(" The worst:\n  %s\n", command.bytes);
    text_free(&command);
}

static void print_verdict(const struct leak_survey *survey, int k) {
    const struct kernel *kernel = &survey->lineup->kernel[k];
    struct leak_counts counts = leak_survey_counts(survey, k, AIMS);
    bool takes_both = kernel->contract.faces != FACES_FRONT && kernel->contract.faces != FACES_BACK;
    if (counts.leaks == 0) {
        printf("%s leaked none of %s rays.%s\n", kernel->name, count_grouped(counts.rays).text,
               counts.doubles == counts.rays
                   ? " But all were doubles: 'rayulp diagnose' tells whether it can miss at all."
                   : "");
        return;
    }
    printf("%s leaked %s of %s rays.", kernel->name, count_grouped(counts.leaks).text,
           count_grouped(counts.rays).text);
    if (takes_both && (counts.front_hits == 0 || counts.back_hits == 0) &&
        counts.front_hits + counts.back_hits >= TELLING_HITS) {
        const char *face = counts.back_hits == 0 ? "front" : "back";
        printf(" It hit only %s faces: if that is meant, declare --contract faces=%s.", face, face);
    }
    print_worst(survey, k);
}

void leak_summary_print(const struct leak_survey *survey) {
    printf("%s: rays at the shared edges and vertices of\n",
           precision_name(survey->lineup->precision));
    for (int i = 0; i < survey->count; i++) {
        print_mesh(&survey->mesh[i]);
    }
    print_rays(survey);
    print_table(survey);
    for (int k = 0; k < survey->lineup->count; k++) {
        print_verdict(survey, k);
    }
    putchar('\n');
}
