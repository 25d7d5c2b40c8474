#include "harness/analyses/render/exposure.h"
#include "harness/analyses/render/render_summary.h"
#include "harness/cli/run_facts.h"
#include "harness/cli/user_scene.h"
#include "reports/base/fail.h"
#include "reports/base/files.h"
#include "reports/run/folder.h"
#include "reports/run/own_output.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

// "N" or "WxH".
static struct plate chosen_plate(const struct options *options, int kernels) {
    const char *size = option_text(options, "size");
    char *copy = string_copy(size != nullptr ? size : "512");
    char *height = copy;
    const char *width = strsep(&height, "x");
    struct plate plate = plate_new(
        (int)count_of_option("--size", width, 1, MAX_PANEL_SIDE),
        (int)count_of_option("--size", height != nullptr ? height : width, 1, MAX_PANEL_SIDE),
        kernels);
    free(copy);
    return plate;
}

static struct lens chosen_lens(const struct options *options) {
    return (struct lens){.degrees = option_within(options, "fov", 0, 1e-30, 179),
                         .zoom = option_within(options, "zoom", 0, 1, 1e30)};
}

static char *caption_of(const struct options *options, const struct ray_case *scene) {
    struct text caption = {};
    text_add_format(&caption, "%s, %s:", scene->shape->name, precision_name(scene->precision));
    for (int i = 0; i < options->operand_count; i++) {
        text_add_format(&caption, " %s", options->operand[i]);
    }
    if (option_text(options, "zoom") != nullptr) {
        text_add_format(&caption, ", zoom %s", option_text(options, "zoom"));
    }
    return caption.bytes;
}

static bool names_a_png(const char *path) {
    const char *ending = path != nullptr ? strrchr(path, '.') : nullptr;
    return ending != nullptr && strcasecmp(ending, ".png") == 0;
}

static void write_files(const char *path, const struct plate *plate, struct group *group) {
    struct text png = {};
    picture_add_png(&png, plate->picture);
    file_replace(path, &png);
    char *table_path = string_format("%.*s.csv", (int)(strrchr(path, '.') - path), path);
    struct text table = {};
    if (output_may_replace(table_path, OUTPUT_RENDER_TABLE)) {
        render_table_add(&table, group);
        file_replace(table_path, &table);
        printf("Wrote %s and %s.\n", path, table_path);
    } else {
        printf("Wrote %s, but no table: %s is some other file.\n", path, table_path);
    }
    text_free(&png);
    text_free(&table);
    free(table_path);
}

static void write_folder(struct folder *folder, struct facts facts, const struct plate *plate,
                         struct group *group) {
    picture_add_png(folder_add_file(folder, "render.png"), plate->picture);
    render_table_add(folder_add_file(folder, "render.csv"), group);
    folder_commit(folder, &facts);
    printf("Wrote render.png and render.csv in %s.\n", folder_path(folder));
    facts_free(&facts);
    folder_free(folder);
}

static int render(const struct options *options) {
    struct scene_words words =
        user_scene_read(options, ORIGIN_COLUMNS | DIRECTION_COLUMNS | INTERVAL_COLUMNS);
    struct camera camera = user_scene_camera(&words, chosen_lens(options));
    struct folder *folder =
        names_a_png(options->out) ? nullptr : folder_plan(options->out, options->force);
    struct lineup *lineup = lineup_of_all(&options->kernels, words.one.shape, words.one.precision);
    struct plate plate = chosen_plate(options, lineup->count);
    if (folder == nullptr) {
        output_plan_file(options->out, OUTPUT_PICTURE, options->force);
    }
    struct pool *pool = pool_new(&options->engine, lineup);
    struct group *group = expose(pool, &camera, &plate);
    struct oracle_counts counts = {};
    pool_free(pool, &counts);

    char *caption = caption_of(options, &words.one);
    plate_finish(&plate, group, caption);
    render_summary_print(&plate, &camera, group);
    if (folder != nullptr) {
        write_folder(folder, run_facts(options, &counts), &plate, group);
    } else {
        write_files(options->out, &plate, group);
    }
    free(caption);
    free(plate.picture);
    group_free(group);
    return STATUS_DONE;
}

const struct command render_command = {
    .name = "render",
    .operands = "NAME=VALUE...",
    .summary = "draw your scene: the truth beside each kernel",
    .details =
        "Draws a shape through a pinhole camera, with each kernel's failures in colour and\n"
        "its ulp error as a heat map. The words give the shape, as for explain. The eye is\n"
        "at o= (default 0,0,0, if it can see from there), and looks along d= (default: at the\n"
        "shape). --out names a .png file, or a folder for render.png and render.csv.\n"
        "A .png that rayulp did not draw is replaced only with --force.\n\n"
        "  rayulp render --out far.png c=0,0,3000 r=1\n"
        "  rayulp render --out edge.png --zoom 1e4 --kernel naive,gems c=3,4,12 r=1",
    .shared = TAKES_SCENE | TAKES_ENGINE | TAKES_OUT,
    .own = {{"size", "N|WxH", "each panel's pixels (default 512; at most 4096 a side)"},
            {"fov", "DEGREES", "the field of view (default: what frames the shape)"},
            {"zoom", "N", "narrow the view N times, onto the silhouette or along d="}},
    .run = render,
};
