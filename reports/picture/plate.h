// The picture that `render` makes: the truth beside each kernel, the heat maps below, and a legend.
#pragma once

#include "reports/picture/picture.h"
#include "reports/run/results.h"

// What a pixel shows.
enum ink {
    INK_PAGE,
    INK_NOTHING, // a miss, or in a heat map anything but a true hit
    INK_TEXT,
    INK_FAINT_TEXT,
    INK_FAILURE,    // plus the outcome, counted from FIRST_FAILURE
    INK_SHADE = 16, // a lit surface, from dark to bright
    SHADES = 112,
    INK_HEAT = INK_SHADE + SHADES, // plus the error's bin
    HEATS = 128,
};

constexpr int MAX_PANEL_SIDE = 4096;
constexpr int MAX_PLATE_PIXELS = 1 << 28;

struct plate {
    struct picture *picture;
    int panel_width, panel_height;
    int scale; // of the text
    int cell_width, cell_height;
};

// Refuses a plate of more than MAX_PLATE_PIXELS. The caller frees the picture.
struct plate plate_new(int panel_width, int panel_height, int kernels);

// The kernel -1 stands for the truth, which has no heat map.
struct box plate_panel(const struct plate *plate, int kernel, bool is_heat_map);

// Once the panels are painted, adds the words and the legend, and sets the palette.
void plate_finish(const struct plate *plate, const struct group *group, const char *caption);
