// A --program that does next to nothing, so that what is timed is rayulp's side of the pipes.
#include <stdio.h>

int main(void) {
    char line[1024];
    for (bool is_header = true; fgets(line, sizeof line, stdin) != nullptr; is_header = false) {
        if (line[0] == '\n') {
            fflush(stdout);
        } else if (!is_header) {
            fputs("1234.5677490234375\n", stdout);
        }
    }
    return 0;
}
