// What `render` counted, as CSV and in words.
#pragma once

#include "harness/analyses/render/camera.h"
#include "reports/picture/plate.h"

void render_table_add(struct text *out, struct group *group);

// Whether the table may be written here: there is no such file, or it is an earlier table.
bool render_table_may_replace(const char *path);

void render_summary_print(const struct plate *plate, const struct camera *camera,
                          const struct group *group);
