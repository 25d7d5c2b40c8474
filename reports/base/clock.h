#pragma once

// Seconds on a clock that never steps back.
double seconds_now(void);
