#include "reports/picture/picture.h"

#include "reports/base/fail.h"

#include <png.h>
#include <string.h>

struct picture *picture_new(int width, int height) {
    struct picture *picture = allocate(1, sizeof *picture + (size_t)width * (size_t)height);
    picture->width = width;
    picture->height = height;
    return picture;
}

void picture_fill(struct picture *picture, struct box box, uint8_t ink) {
    for (int y = box.y; y < box.y + box.height; y++) {
        memset(picture_at(picture, box.x, y), ink, (size_t)box.width);
    }
}

void picture_write(struct picture *picture, struct box box, uint8_t ink, const char *line) {
    int scale = box.height / GLYPH_HEIGHT;
    for (int left = 0; *line != '\0' && left + scale * GLYPH_WIDTH <= box.width; line++) {
        if ((*line & 0xc0) == 0x80) {
            continue; // the rest of a UTF-8 character
        }
        for (int y = 0; y < GLYPH_HEIGHT; y++) {
            for (int x = 0; x < GLYPH_WIDTH; x++) {
                struct box dot = {box.x + left + scale * x, box.y + scale * y, scale, scale};
                if (glyph_has_ink(*line, x, y)) {
                    picture_fill(picture, dot, ink);
                }
            }
        }
        left += scale * CHARACTER_WIDTH;
    }
}

// libpng's one-call writer takes no text. This is a whole chunk: length, type, text and CRC.
static const char mark[] = "\0\0\0\x0ftEXtSoftware\0" PICTURE_SOFTWARE "\xee\xe4\xbd\x96";
constexpr size_t MARK_BYTES = sizeof mark - 1;
constexpr size_t HEADER_BYTES = 33; // the signature and IHDR, which must come first

void picture_add_png(struct text *out, const struct picture *picture) {
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)picture->width,
        .height = (png_uint_32)picture->height,
        .format = PNG_FORMAT_RGB_COLORMAP,
        .colormap_entries = COUNT_OF(picture->palette),
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    char *bytes = text_reserve(out, MARK_BYTES + size);
    if (!png_image_write_to_memory(&image, bytes + MARK_BYTES, &size, 0, picture->pixel, 0,
                                   picture->palette)) {
        fail(STATUS_TROUBLE, "cannot encode the picture: %s", image.message);
    }
    memmove(bytes, bytes + MARK_BYTES, HEADER_BYTES);
    memcpy(bytes + HEADER_BYTES, mark, MARK_BYTES);
    bytes[MARK_BYTES + size] = '\0';
    out->length += MARK_BYTES + size;
}
