#include "reports/page/markup.h"

#include <stdlib.h>
#include <string.h>

struct escapes {
    const char *as_entity, *with_backslash;
};

static void add_escaped(struct text *out, const char *text, struct escapes escapes) {
    for (; *text != '\0'; text++) {
        if ((unsigned char)*text < ' ' || strchr(escapes.as_entity, *text) != nullptr) {
            text_add_format(out, "&#%d;", *text);
        } else {
            text_add(out, strchr(escapes.with_backslash, *text) != nullptr ? "\\" : "");
            text_add_bytes(out, text, 1);
        }
    }
}

static void add_markup(struct text *out, struct escapes escapes, const char *format,
                       va_list arguments) {
    for (const char *mark; (mark = strchr(format, '%')) != nullptr; format = mark + 2) {
        text_add_bytes(out, format, (size_t)(mark - format));
        if (mark[1] == 's') {
            add_escaped(out, va_arg(arguments, const char *), escapes);
        } else if (mark[1] == 'd') {
            text_add_number(out, va_arg(arguments, int));
        } else {
            abort();
        }
    }
    text_add(out, format);
}

void html(struct text *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_markup(out, (struct escapes){"<>&\"", ""}, format, arguments);
    va_end(arguments);
}

void markdown(struct text *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_markup(out, (struct escapes){"<>&", "\\`*_[]|~#!$:@"}, format, arguments);
    va_end(arguments);
}

void html_add_png(struct text *out, struct text *png, const char *description) {
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    html(out, "<img alt=\"%s\" src=\"data:image/png;base64,", description);
    for (size_t at = 0; at < png->length; at += 3) {
        unsigned char byte[3] = {};
        size_t count = png->length - at < 3 ? png->length - at : 3;
        memcpy(byte, png->bytes + at, count);
        int bits = byte[0] << 16 | byte[1] << 8 | byte[2];
        char digits[] = "====";
        for (size_t i = 0; i <= count; i++) {
            digits[i] = base64[bits >> (18 - 6 * i) & 63];
        }
        text_add(out, digits);
    }
    html(out, "\">\n");
    text_free(png);
}

void html_add_command(struct text *out, struct text *command) {
    html(out, "<code class=\"command\">%s</code>", text_string(command));
    text_free(command);
}
