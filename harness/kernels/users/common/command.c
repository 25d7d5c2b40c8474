#include "harness/kernels/users/common/command.h"

#include "harness/kernels/users/common/child.h"

#include <errno.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum command_result command_run(const struct words *command, struct text *output) {
    int printed = memory_file_new("");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (output != nullptr) {
        posix_spawn_file_actions_adddup2(&actions, printed, STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, printed, STDERR_FILENO);
    }
    pid_t pid = 0;
    int cause = posix_spawnp(&pid, command->word[0], &actions, nullptr, command->word, environ);
    posix_spawn_file_actions_destroy(&actions);
    int status = -1;
    if (cause == 0) {
        TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    }
    if (output != nullptr) {
        memory_file_read(printed, output);
    }
    close(printed);
    errno = cause;
    return cause != 0 ? COMMAND_NOT_FOUND : status == 0 ? COMMAND_SUCCEEDED : COMMAND_FAILED;
}
