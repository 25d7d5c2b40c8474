// A progress bar on stderr, with the rate and the time left. It shows only on a terminal.
#pragma once

#include "reports/base/clock.h"

#include <stdint.h>

// There is one bar, as there is one terminal. `total_rays` is 0 if it is not known.
void progress_start(uint64_t total_rays);

// Any thread may call these. They do nothing if no bar was started.
void progress_add(uint64_t rays);
void progress_set_share(double share); // of the work, when the total is not known

void progress_finish(void);
