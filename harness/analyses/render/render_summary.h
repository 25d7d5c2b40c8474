// What `render` counted, as CSV and in words.
#pragma once

#include "harness/analyses/render/camera.h"
#include "reports/picture/plate.h"

void render_table_add(struct text *out, struct group *group);

void render_summary_print(const struct plate *plate, const struct camera *camera,
                          const struct group *group);
