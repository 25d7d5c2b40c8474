// Cuts a stream into CSV records without splitting them into cells. This is the only part of
// reading a file that threads cannot share, so it does as little as it can.
#pragma once

#include <stddef.h>
#include <stdint.h>

constexpr int MAX_RECORD_BYTES = 1 << 20;

struct records;

// Valid until the next one is read. It has no line ending.
struct record {
    const char *bytes;
    size_t length;
    uint64_t line; // of its start, from 1
};

// "-" is the standard input.
struct records *records_open(const char *path);
void records_close(struct records *records);

// For messages.
const char *records_name(const struct records *records);

// A quoted cell, which starts after `separator`, may hold line endings. With a separator of 0, and
// on a line that starts with #, every line is a record.
[[nodiscard]] bool records_next(struct records *records, char separator, struct record *record);

// Has the record that was just read come again.
void records_put_back(struct records *records, struct record record);

// The share of the file read so far; 0 for a pipe.
double records_progress(const struct records *records);
