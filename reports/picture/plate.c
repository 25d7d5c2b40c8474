#include "reports/picture/plate.h"

#include "reports/base/fail.h"
#include "reports/base/number.h"

#include <stdlib.h>

// The lengths are at a text scale of 1.
constexpr int COLUMNS = 5;
constexpr int GAP = 6;
constexpr int LINE = GLYPH_HEIGHT + 4;
constexpr int LEGEND_WIDTH = 25 * CHARACTER_WIDTH;
constexpr int LEGEND_HEIGHT = 10 * LINE;
constexpr int LEAST_HEAT_BINS = 6;

static int larger(int x, int y) {
    return x > y ? x : y;
}

// A cell is a line of text above a panel.
static struct box cell_of(const struct plate *plate, int kernel, bool is_heat_map) {
    int gap = GAP * plate->scale;
    int row = (kernel + 1) / COLUMNS * 2 + is_heat_map;
    return (struct box){gap + (kernel + 1) % COLUMNS * (plate->cell_width + gap),
                        gap + row * (plate->cell_height + gap), plate->cell_width,
                        plate->cell_height};
}

struct box plate_panel(const struct plate *plate, int kernel, bool is_heat_map) {
    struct box cell = cell_of(plate, kernel, is_heat_map);
    return (struct box){cell.x, cell.y + LINE * plate->scale, plate->panel_width,
                        plate->panel_height};
}

struct plate plate_new(int panel_width, int panel_height, int kernels) {
    int scale = larger(2, (panel_width < panel_height ? panel_width : panel_height) / 256);
    struct plate plate = {
        .panel_width = panel_width,
        .panel_height = panel_height,
        .scale = scale,
        .cell_width = larger(panel_width, LEGEND_WIDTH * scale),
        .cell_height = larger(panel_height + LINE * scale, LEGEND_HEIGHT * scale),
    };
    int width = cell_of(&plate, kernels < COLUMNS ? kernels - 1 : COLUMNS - 2, false).x +
                plate.cell_width + GAP * scale;
    int height = cell_of(&plate, kernels - 1, true).y + plate.cell_height + (GAP + LINE) * scale;
    if ((int64_t)width * height > MAX_PLATE_PIXELS) {
        fail(STATUS_BAD_INPUT,
             "--size: the picture would be %d by %d, over the limit of %s pixels; choose a smaller "
             "size or fewer kernels",
             width, height, count_grouped(MAX_PLATE_PIXELS).text);
    }
    plate.picture = picture_new(width, height);
    return plate;
}

// The line of text at the top of a box.
static struct box first_line(const struct plate *plate, struct box box) {
    box.height = GLYPH_HEIGHT * plate->scale;
    return box;
}

static struct box indented(struct box box, int by) {
    return (struct box){box.x + by, box.y, box.width - by, box.height};
}

static int width_of(const struct plate *plate, const char *text) {
    return (int)strlen(text) * CHARACTER_WIDTH * plate->scale;
}

// The note is left out unless all of it fits.
static void write_title(const struct plate *plate, struct box cell, const char *name,
                        const char *note) {
    struct box line = first_line(plate, cell);
    picture_write(plate->picture, line, INK_TEXT, name);
    int start = width_of(plate, name) + width_of(plate, " ");
    if (start + width_of(plate, note) <= line.width) {
        picture_write(plate->picture, indented(line, start), INK_FAINT_TEXT, note);
    }
}

static void write_kernel_titles(const struct plate *plate, const struct group *group, int kernel) {
    const struct kernel_results *results = &group->kernel[kernel];
    uint64_t failures = kernel_failures(results);
    char *note =
        string_format("%s wrong", failures > 0 ? share_brief(failures, group->rays).text : "none");
    write_title(plate, cell_of(plate, kernel, false), results->name, note);
    free(note);
    double most = kernel_max_ulp(results);
    note = isnan(most) ? string_copy("no true hit")
                       : string_format("up to %s ulp", number_brief(most).text);
    write_title(plate, cell_of(plate, kernel, true), "error", note);
    free(note);
}

static void draw_key(const struct plate *plate, struct box *line, int ink, const char *meaning) {
    int side = (GLYPH_HEIGHT - 1) * plate->scale;
    picture_fill(plate->picture, (struct box){line->x, line->y, side, side}, (uint8_t)ink);
    picture_write(plate->picture, indented(*line, 2 * side), INK_TEXT, meaning);
    line->y += LINE * plate->scale;
}

static void draw_legend(const struct plate *plate, int top_bin) {
    static const char *const failures[] = {"false hit", "false miss", "wrong root",
                                           "hit at NaN or infinity"};
    int step = LINE * plate->scale;
    struct box line = first_line(plate, cell_of(plate, -1, true));
    line.y += step;
    line.width = LEGEND_WIDTH * plate->scale;
    draw_key(plate, &line, INK_SHADE + SHADES * 2 / 3, "true hit, lit");
    for (int i = 0; i < COUNT_OF(failures); i++) {
        draw_key(plate, &line, INK_FAILURE + i, failures[i]);
    }
    line.y += step;
    picture_write(plate->picture, line, INK_TEXT, "error of a true hit, ulp");
    line.y += step;
    for (int x = 0; x < line.width; x++) {
        picture_fill(plate->picture, (struct box){line.x + x, line.y, 1, line.height},
                     (uint8_t)(INK_HEAT + x * (top_bin + 1) / line.width));
    }
    line.y += step;
    struct number_text top =
        number_brief(top_bin < HEATS - 1 ? ulp_bin_edges(top_bin).hi : HUGE_VAL);
    picture_write(plate->picture, line, INK_FAINT_TEXT, "0.5");
    picture_write(plate->picture, indented(line, line.width - width_of(plate, top.text)),
                  INK_FAINT_TEXT, top.text);
}

// Evenly spaced stops, from 0 to 1.
static struct colour ramp(const struct colour *stop, int stops, double share) {
    int below = share < 1 ? (int)(share * (stops - 1)) : stops - 2;
    double weight = fmin(share * (stops - 1) - below, 1);
    struct colour x = stop[below];
    struct colour y = stop[below + 1];
    return (struct colour){(uint8_t)lround(x.red + weight * (y.red - x.red)),
                           (uint8_t)lround(x.green + weight * (y.green - x.green)),
                           (uint8_t)lround(x.blue + weight * (y.blue - x.blue))};
}

// The failures differ in lightness or from blue to yellow, never from red to green alone, and the
// heat grows lighter all the way. So the commoner kinds of colour blindness lose nothing.
static void set_palette(struct colour *palette, int top_bin) {
    static const struct colour fixed[] = {[INK_PAGE] = {13, 15, 20},
                                          [INK_NOTHING] = {26, 29, 37},
                                          [INK_TEXT] = {232, 234, 238},
                                          [INK_FAINT_TEXT] = {150, 156, 168},
                                          [INK_FAILURE] = {230, 110, 0},
                                          {40, 140, 240},
                                          {245, 235, 80},
                                          {255, 255, 255}};
    static const struct colour shade[] = {{50, 52, 58}, {205, 205, 202}};
    static const struct colour heat[] = {
        {58, 48, 122}, {50, 104, 160}, {38, 160, 150}, {130, 206, 110}, {250, 240, 150}};
    memcpy(palette, fixed, sizeof fixed);
    for (int i = 0; i < SHADES; i++) {
        palette[INK_SHADE + i] = ramp(shade, COUNT_OF(shade), i / ((double)SHADES - 1));
    }
    for (int i = 0; i < HEATS; i++) {
        palette[INK_HEAT + i] = ramp(heat, COUNT_OF(heat), (double)i / top_bin);
    }
}

void plate_finish(const struct plate *plate, const struct group *group, const char *caption) {
    int top_bin = LEAST_HEAT_BINS;
    write_title(plate, cell_of(plate, -1, false), "truth", "");
    for (int kernel = 0; kernel < group->kernel_count; kernel++) {
        write_kernel_titles(plate, group, kernel);
        top_bin = larger(top_bin, ulp_bin(fmax(kernel_max_ulp(&group->kernel[kernel]), 0)));
    }
    top_bin = top_bin < HEATS ? top_bin : HEATS - 1;
    draw_legend(plate, top_bin);
    struct picture *picture = plate->picture;
    int gap = GAP * plate->scale;
    struct box foot = {gap, picture->height - LINE * plate->scale, picture->width - 2 * gap, 0};
    picture_write(picture, first_line(plate, foot), INK_FAINT_TEXT, caption);
    set_palette(picture->palette, top_bin);
}
