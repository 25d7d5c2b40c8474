// Scaling a scene by a power of two scales its roots and changes nothing else. That brings cases
// from the ends of the exponent range within the filter's reach.
#pragma once

#include "reference/crossings.h"

// Scales each extreme case to about unit size, if no bit is lost. `scale` gets what each row's
// roots must be multiplied by: 1 if it is unchanged.
void rescale_cases(struct cases *cases, double scale[BATCH]);

// False if a root leaves the normal range, where it would have been rounded differently.
[[nodiscard]] bool rescale_crossings(struct crossings *crossings, double scale);
