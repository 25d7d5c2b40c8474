// A small font for the labels of pictures.
#pragma once

// The last two rows are below the line.
constexpr int GLYPH_WIDTH = 5;
constexpr int GLYPH_HEIGHT = 9;

// Anything but printable ASCII is drawn as a question mark.
bool glyph_has_ink(char character, int x, int y);
