#include "harness/kernels/users/program/program.h"

#include "harness/kernels/users/program/session.h"

#include <inttypes.h>

static char *default_name(const char *command) {
    return string_copy(program_identify(command)->name);
}

static bool load(const struct load_job *job, struct kernel *kernel, struct facts *facts) {
    const struct program *program = program_identify(job->request->what);
    session_attach(kernel, program, job->hang_seconds);
    facts_set(facts, SOURCE_FACT, "%016" PRIx64, program->hash);
    return true;
}

const struct way program_way = {
    .option = PROGRAM_OPTION,
    .depth = 2, // the program answers one batch while the next is made
    .default_name = default_name,
    .load = load,
    .roles = {{PROGRAM_ROLE, process_main}},
};
