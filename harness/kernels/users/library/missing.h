// Why a library would not load. dlopen stops at the first thing that it misses.
#pragma once

// All the libraries that it needs and that are not found, or else all the symbols, with C++ names
// as they were written. nullptr if nothing is missing. The caller frees it.
char *library_missing(const char *path);
