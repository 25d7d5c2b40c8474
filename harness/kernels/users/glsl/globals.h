// Shaders often set a global variable in main, which the call never runs.
#pragma once

// The name of a global that `reached` reads and surely never sets, and that `whole` assigns; else
// nullptr. `reached` is `whole` after pruning, and then the call. The caller frees the name.
char *globals_find_unset(const char *whole, const char *reached);
