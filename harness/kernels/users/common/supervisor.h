// Keeps anything that a child starts from outliving the program, however either of them ends.
#pragma once

// In a child that has no threads yet: forks, and returns in the new process, which goes on with the
// work. The old one waits until that ends or the parent hangs up the socket. It then kills all that
// descend from it, even those in other sessions, and ends as the work did.
//
// If `folder` is not nullptr, it is a template for mkdtemp, and that folder is removed at the end.
// False, with errno set, if there can be no such folder or no new process.
[[nodiscard]] bool supervisor_start(int socket, char *folder);
