// The program's way with a folder: interrupts wait while it is written, and trouble ends it.
#include "reports/base/draft.h"
#include "reports/base/fail.h"
#include "reports/run/folder.h"

struct folder *folder_plan(const char *path, bool force) {
    struct trouble trouble;
    struct folder *folder = folder_try_plan(
        path, force, (struct folder_user){"--out", "--force", interrupts_hold}, &trouble);
    if (folder == nullptr) {
        fail_with(&trouble);
    }
    return folder;
}

void folder_commit(struct folder *folder, struct facts *facts) {
    struct trouble trouble;
    if (!folder_try_commit(folder, facts, &trouble)) {
        fail_with(&trouble);
    }
    interrupts_release();
}
