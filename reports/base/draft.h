// A hidden folder in which output is written whole before it is renamed into place. There is one
// at a time. While it exists, interrupts wait, and `fail` removes it.
#pragma once

#include "reports/base/disk.h"

// Makes the draft in the folder that holds `path`, and returns its path. Its name is the prefix and
// random digits. `shown` names the output in a message.
const char *draft_begin(const char *path, const char *prefix, const char *shown);

// Removes what is left of it, and lets an interrupt that has waited take effect.
void draft_end(void);

// The waiting alone, for a writer that keeps its own draft.
void interrupts_hold(void);
void interrupts_release(void);
