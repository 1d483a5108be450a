#include "base/system.h"

#include <time.h>
#include <unistd.h>

double bs_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool bs_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}
