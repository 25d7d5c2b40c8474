// Running a tool, such as a compiler, from a child.
#pragma once

#include "harness/kernels/users/common/words.h"
#include "reports/base/text.h"

enum command_result { COMMAND_SUCCEEDED, COMMAND_FAILED, COMMAND_NOT_FOUND };

// Waits for it. Unless `output` is nullptr, all that it prints is added there. With
// COMMAND_NOT_FOUND, errno says why it could not be started.
enum command_result command_run(const struct words *command, struct text *output);
