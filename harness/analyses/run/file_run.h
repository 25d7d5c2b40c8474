// Judges a file's cases, and counts the verdicts.
#pragma once

#include "harness/analyses/run/file_walk.h"

// Runs the walk. It adds a group to `results` for each kind of case.
void file_run(struct file_walk *walk, struct results *results);
