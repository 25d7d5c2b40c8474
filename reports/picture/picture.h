// A picture of up to 256 colours, with boxes and text to draw on it, written as PNG.
#pragma once

#include "reports/base/text.h"
#include "reports/picture/font.h"

struct colour {
    uint8_t red, green, blue;
};

// A pixel is an index into the palette, which may be set last.
struct picture {
    int width, height;
    struct colour palette[256];
    uint8_t pixel[];
};

// From the top left corner.
struct box {
    int x, y, width, height;
};

// Every pixel starts as 0. The caller frees it.
struct picture *picture_new(int width, int height);

static inline uint8_t *picture_at(struct picture *picture, int x, int y) {
    return &picture->pixel[(size_t)y * (size_t)picture->width + (size_t)x];
}

// The box must lie within the picture.
void picture_fill(struct picture *picture, struct box box, uint8_t ink);

// A character's width with the gap after it, at scale 1.
constexpr int CHARACTER_WIDTH = GLYPH_WIDTH + 1;

// One line of text, at the largest scale that the box's height allows. What does not fit its width
// is cut off.
void picture_write(struct picture *picture, struct box box, uint8_t ink, const char *line);

// Each PNG names this as its software, by which an earlier picture is known.
#define PICTURE_SOFTWARE "rayulp"

void picture_add_png(struct text *out, const struct picture *picture);
