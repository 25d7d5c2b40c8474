// Which of a folder's files an earlier run wrote, and a new one may replace.
#pragma once

// Their names, with spaces between, for the caller to free. Unlike facts_read it refuses nothing: a
// run.csv that is damaged, or somebody's own, gives "".
char *earlier_run_files(const char *folder);
