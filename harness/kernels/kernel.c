#include "harness/kernels/kernel.h"

#include <stdlib.h>

bool kernel_name_is_sound(const char *name) {
    size_t length = strlen(name);
    return length > 0 && name[0] != ' ' && name[length - 1] != ' ' &&
           strpbrk(name, "\t\r\n") == nullptr;
}

void kernel_release(struct kernel *kernel) {
    if (kernel->driver->release != nullptr) {
        kernel->driver->release(kernel);
    }
    free(kernel->name);
    free(kernel->options);
}

struct kernel_death kernel_attempt(const struct kernel *kernel, void *session,
                                   const struct batch *batch, struct answers *answers) {
    const struct kernel_driver *driver = kernel->driver;
    if (driver->attempt != nullptr) {
        return driver->attempt(session, batch, answers);
    }
    if (driver->submit != nullptr) {
        driver->submit(session, batch);
    }
    driver->collect(kernel, session, batch, answers);
    return (struct kernel_death){};
}

static void collect_builtin(const struct kernel *kernel, void *, const struct batch *batch,
                            struct answers *answers) {
    kernel->formula->solve_batch(batch_columns(batch), answers);
}

const struct kernel_driver builtin_driver = {.collect = collect_builtin};

static void collect_result_column(const struct kernel *kernel, void *, const struct batch *batch,
                                  struct answers *answers) {
    for (int row = 0; row < batch->cases.count; row++) {
        struct answer given = batch->given[row][kernel->result_column];
        answers->hit[row] = given.hit;
        answers->t[row] = given.t;
    }
}

const struct kernel_driver result_column_driver = {.collect = collect_result_column};
