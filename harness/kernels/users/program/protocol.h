// The text that a program is sent, and the text that it may answer with.
#pragma once

#include "harness/kernels/kernel.h"
#include "reports/base/text.h"

void protocol_add_header(struct text *out, const struct shape *shape);

// A row for each of `count` cases, and an empty line.
void protocol_add_batch(struct text *out, const struct cases *cases, int first, int count);

// `line` has no space at either end. False if it is no answer.
[[nodiscard]] bool protocol_read_answer(const char *line, const struct kernel *kernel,
                                        struct answer *answer);
