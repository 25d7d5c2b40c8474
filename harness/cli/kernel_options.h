// --kernel and --program, and the options that say more about the kernels before them.
#pragma once

#include "harness/cli/options.h"

void kernel_option_kernel(struct options *options, const char *value);
void kernel_option_program(struct options *options, const char *value);
void kernel_option_contract(struct options *options, const char *value);
void kernel_option_name(struct options *options, const char *value);
void kernel_option_call(struct options *options, const char *value);
void kernel_option_cflags(struct options *options, const char *value);
void kernel_option_compiler(struct options *options, const char *value);
void kernel_option_device(struct options *options, const char *value);
void kernel_option_uniform(struct options *options, const char *value);
void kernel_option_hang_after(struct options *options, const char *value);

// Refuses what can be told only once all the options are read.
void kernel_options_check(const struct options *options);
