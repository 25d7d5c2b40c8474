// From the caller's words to shapes, families and contracts. Each returns nullptr or false once it
// has refused the call, with a message that lists what it would take.
#pragma once

#include "harness/library/call.h"
#include "harness/rays/family.h"

const struct shape *named_shape(struct call *call, const char *name);
const struct family *named_family(struct call *call, const struct shape *shape, const char *name);
[[nodiscard]] bool named_contract(struct call *call, const char *text, struct contract *contract);
