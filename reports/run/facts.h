// run.csv: how a folder came to be, as keys and values.
#pragma once

#include "reports/base/text.h"

// The format of the folders that this build writes.
constexpr int FORMAT_VERSION = 1;

#define FACTS_FILE "run.csv"

// With a kernel's name after it, the key of the hash of that kernel's file.
#define SOURCE_FACT "source:"

// Likewise, of whether its code keeps or flushes subnormals.
#define SUBNORMALS_FACT "subnormals:"

// For cases from a file, whose sample does not say it: the interval of those that give none.
#define INPUT_INTERVAL_FACT "input_interval"

struct fact {
    char *key, *value;
};

// All zero is empty.
struct facts {
    int count;
    struct fact *fact;
};

// Adds the fact, or replaces its value.
[[gnu::format(printf, 3, 4)]]
void facts_set(struct facts *facts, const char *key, const char *format, ...);

// nullptr if there is none.
const char *facts_get(const struct facts *facts, const char *key);

void facts_write(struct text *out, const struct facts *facts);

// Reads a folder's run.csv. None if it has no such file.
struct facts facts_read(const char *folder);

void facts_free(struct facts *facts);
