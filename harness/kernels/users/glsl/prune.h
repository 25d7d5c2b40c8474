// People paste whole shaders, most of which a compute shader may not contain.
#pragma once

// Blanks what the statements cannot reach: main, mainImage, the stage's inputs and outputs, unused
// functions and globals. Everything else keeps its line and column. The text has no comments.
void glsl_prune(char *text, const char *statements);
