#include "reports/csv/records.h"

#include "reports/base/fail.h"
#include "reports/csv/cells.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

constexpr int READ_BYTES = 1 << 16;

struct records {
    FILE *file;
    const char *name;
    char *buffer;      // NUL-terminated at `end`
    size_t start, end; // what has been read but not returned
    bool at_end;
    uint64_t line, bytes_read, size;
};

static void read_more(struct records *records) {
    size_t kept = records->end - records->start;
    memmove(records->buffer, records->buffer + records->start, kept);
    size_t added = fread(records->buffer + kept, 1, READ_BYTES, records->file);
    if (ferror(records->file)) {
        fail(errno == EISDIR ? STATUS_BAD_INPUT : STATUS_TROUBLE, "%s: %s", records->name,
             strerror(errno));
    }
    records->start = 0;
    records->end = kept + added;
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): fread gives no more than was asked for
    records->buffer[records->end] = '\0';
    records->at_end = added < READ_BYTES;
    records->bytes_read += added;
}

struct records *records_open(const char *path) {
    struct records *records = allocate(1, sizeof *records);
    bool is_stdin = strcmp(path, "-") == 0;
    records->name = is_stdin ? "standard input" : path;
    records->file = is_stdin ? stdin : fopen(path, "re");
    if (records->file == nullptr) {
        fail(STATUS_BAD_INPUT, "%s: %s", path, strerror(errno));
    }
    struct stat status;
    records->size = fstat(fileno(records->file), &status) == 0 ? (uint64_t)status.st_size : 0;
    records->buffer = reallocate(nullptr, MAX_RECORD_BYTES + READ_BYTES + 2, 1);
    records->line = 1;
    read_more(records);
    return records;
}

void records_close(struct records *records) {
    if (records->file != stdin) {
        fclose(records->file);
    }
    free(records->buffer);
    free(records);
}

const char *records_name(const struct records *records) {
    return records->name;
}

double records_progress(const struct records *records) {
    return records->size > 0 ? (double)records->bytes_read / (double)records->size : 0;
}

// Where a scan of one record stopped: at its line ending, or at a NUL.
struct scan {
    const char *end;
    uint64_t inner_lines;
    bool in_quotes;
    bool has_stray_quote; // which would take the rows up to some later quote for one cell
};

static uint64_t count_lines(const char *text, const char *end) {
    uint64_t lines = 0;
    for (; text < end; text++) {
        lines += text[0] == '\n' || (text[0] == '\r' && text[1] != '\n');
    }
    return lines;
}

static struct scan scan_record(const char *start, char separator) {
    bool has_cells = separator != 0 && start[0] != '#';
    struct scan scan = {.end = start + strcspn(start, has_cells ? "\r\n\"" : "\r\n")};
    if (*scan.end != '"') {
        return scan;
    }
    scan.end += strcspn(scan.end, "\r\n");
    for (const char *cell = start; cell < scan.end;) {
        struct cell_span span = cell_scan(cell, separator);
        if (span.open != nullptr && span.close == nullptr) {
            return (struct scan){.end = span.end, .in_quotes = true};
        }
        if (span.close != nullptr && span.close > scan.end) {
            scan.inner_lines += count_lines(scan.end, span.close);
            scan.end = span.close + strcspn(span.close, "\r\n");
            scan.has_stray_quote |= span.has_text_after_quotes;
        }
        cell = span.end + 1;
    }
    return scan;
}

static void check_scan(const struct records *records, struct scan scan) {
    const char *buffer_end = records->buffer + records->end;
    if (*scan.end == '\0' && scan.end < buffer_end) {
        fail(STATUS_BAD_INPUT, "%s: row %" PRIu64 " has a NUL byte; save the file as UTF-8 text",
             records->name,
             records->line + count_lines(records->buffer + records->start, scan.end));
    }
    bool is_too_long = scan.end - (records->buffer + records->start) > MAX_RECORD_BYTES;
    bool is_all_read = records->at_end || scan.end < buffer_end;
    if ((scan.in_quotes && (is_too_long || records->at_end)) ||
        (scan.has_stray_quote && is_all_read)) {
        fail(STATUS_BAD_INPUT, "%s: row %" PRIu64 " opens a quote that is never closed",
             records->name, records->line);
    }
    if (is_too_long) {
        fail(STATUS_BAD_INPUT, "%s: row %" PRIu64 " is longer than the limit of %d bytes",
             records->name, records->line, MAX_RECORD_BYTES);
    }
}

bool records_next(struct records *records, char separator, struct record *record) {
    for (;;) {
        const char *start = records->buffer + records->start;
        // Files that were joined end to end have a byte-order mark at the start of each.
        start += strncmp(start, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        struct scan scan = scan_record(start, separator);
        check_scan(records, scan);
        const char *buffer_end = records->buffer + records->end;
        if (!records->at_end && scan.end + 1 >= buffer_end) { // a CR may have its LF still to come
            read_more(records);
            continue;
        }
        *record = (struct record){start, (size_t)(scan.end - start), records->line};
        size_t ending = scan.end == buffer_end ? 0 : strncmp(scan.end, "\r\n", 2) == 0 ? 2 : 1;
        records->start = (size_t)(scan.end - records->buffer) + ending;
        records->line += scan.inner_lines + 1;
        return record->length + ending > 0;
    }
}

void records_put_back(struct records *records, struct record record) {
    records->start = (size_t)(record.bytes - records->buffer);
    records->line = record.line;
}
