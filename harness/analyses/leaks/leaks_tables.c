#include "harness/analyses/leaks/leaks_text.h"
#include "reports/analyses/digits.h"
#include "reports/csv/csv.h"

#include <inttypes.h>

struct leak_counts leak_survey_counts(const struct leak_survey *survey, int kernel, enum aim aim) {
    struct leak_counts sum = {};
    for (int i = 0; i < survey->count; i++) {
        for (enum aim each = 0; each < AIMS; each++) {
            if (aim == AIMS || aim == each) {
                leak_counts_add(&sum, survey->mesh[i].results->kernel[kernel][each].counts);
            }
        }
    }
    return sum;
}

void leak_add_show_command(struct text *out, const struct surveyed_mesh *mesh,
                           const struct kernel *kernel, uint64_t ray) {
    text_add(out, "rayulp leaks --mesh ");
    text_add_shell_word(out, mesh->name);
    text_add_format(out, " --precision %s --seed %" PRIu64 " %s --show %" PRIu64,
                    precision_name(kernel->precision), mesh->aiming.seed, kernel->options, ray);
}

static void add_keys(struct text *out, const struct kernel *kernel, enum aim aim) {
    csv_add_word(out, precision_name(kernel->precision));
    csv_add_text(out, kernel->name);
    csv_add_word(out, aim_name(aim));
}

static void end_with_counts(struct text *out, struct leak_counts counts) {
    csv_add_count(out, counts.rays);
    csv_add_count(out, counts.leaks);
    csv_add_count(out, counts.doubles);
    csv_end_row(out);
}

static void add_leak(struct text *out, const struct surveyed_mesh *mesh,
                     const struct kernel *kernel, struct leak leak) {
    struct aimed_ray ray = aim_ray(&mesh->aiming, leak.ray);
    struct ray_case one = aimed_case(&mesh->aiming, &ray, leak.triangle);
    add_keys(out, kernel, ray.aim);
    csv_add_text(out, mesh->name);
    csv_add_count(out, leak.ray);
    csv_add_number(out, leak.margin);
    struct text command = {};
    leak_add_show_command(&command, mesh, kernel, leak.ray);
    csv_add_text(out, command.bytes);
    command.length = 0;
    explain_command_add(&command, &one, kernel->options);
    csv_add_text(out, command.bytes);
    csv_end_row(out);
    text_free(&command);
}

struct tables {
    struct text *total, *by_mesh, *worst, *meshes;
};

static void add_kernel(struct tables tables, const struct leak_survey *survey, int k,
                       enum aim aim) {
    const struct kernel *kernel = &survey->lineup->kernel[k];
    add_keys(tables.total, kernel, aim);
    end_with_counts(tables.total, leak_survey_counts(survey, k, aim));
    for (const struct surveyed_mesh *mesh = survey->mesh; mesh < survey->mesh + survey->count;
         mesh++) {
        const struct leak_tally *tally = &mesh->results->kernel[k][aim];
        add_keys(tables.by_mesh, kernel, aim);
        csv_add_text(tables.by_mesh, mesh->name);
        end_with_counts(tables.by_mesh, tally->counts);
        for (int i = 0; i < tally->worst_count; i++) {
            add_leak(tables.worst, mesh, kernel, tally->worst[i]);
        }
    }
}

static void add_mesh(struct text *out, const struct surveyed_mesh *surveyed) {
    const struct mesh *mesh = surveyed->aiming.mesh;
    csv_add_word(out, shape_at(SHAPE_triangle)->name);
    csv_add_word(out, precision_name(mesh->precision));
    csv_add_text(out, surveyed->name);
    csv_add_count(out, mesh->given_triangles);
    csv_add_count(out, mesh->shared_edge_count);
    csv_add_count(out, mesh->inner_vertex_count);
    csv_add_count(out, mesh->flaws.border_edges);
    csv_add_count(out, mesh->flaws.branching_edges);
    csv_add_count(out, mesh->flaws.degenerate_faces);
    csv_add_count(out, mesh->flaws.pinched_vertices);
    for (enum passage passage = 0; passage < PASSAGES; passage++) {
        csv_add_count(out, surveyed->results->rays[passage]);
    }
    csv_end_row(out);
}

void leak_tables_add(struct folder *folder, const struct leak_survey *surveys, int count) {
    struct tables tables;
    tables.total = folder_add_file(folder, "leaks.csv");
    tables.by_mesh = folder_add_file(folder, "leaks_by_mesh.csv");
    tables.worst = folder_add_file(folder, "worst_leaks.csv");
    tables.meshes = folder_add_file(folder, "meshes.csv");
    text_add(tables.total, "precision,kernel,aim,rays,leaks,doubles\n");
    text_add(tables.by_mesh, "precision,kernel,aim,mesh,rays,leaks,doubles\n");
    text_add(tables.worst, "precision,kernel,aim,mesh,ray,margin,show,explain\n");
    text_add(tables.meshes,
             "shape,precision,mesh,triangles,shared_edges,shared_vertices,border_edges,"
             "branching_edges,degenerate_faces,pinched_vertices,"
             "clean_rays,near_flaw,near_silhouette,too_dense,out_of_range\n");
    for (const struct leak_survey *survey = surveys; survey < surveys + count; survey++) {
        for (int k = 0; k < survey->lineup->count; k++) {
            add_kernel(tables, survey, k, AIM_EDGE);
            add_kernel(tables, survey, k, AIM_VERTEX);
        }
        for (int i = 0; i < survey->count; i++) {
            add_mesh(tables.meshes, &survey->mesh[i]);
        }
    }
}
