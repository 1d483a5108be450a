#include "base/typing.h"

#include <poll.h>
#include <unistd.h>

// A pipe's writer is given time to start, so that a script's run comes out the same each time.
enum { PATIENCE_MILLISECONDS = 1000 };

int bs_next_typed(bs_typing *typing, bool needed) {
    if (typing->ended)
        return -1;
    int patience = typing->idle || isatty(STDIN_FILENO) ? 0 : PATIENCE_MILLISECONDS;
    typing->idle = !needed && poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, patience) == 0;
    unsigned char byte;
    if (typing->idle)
        return -1;
    typing->ended = read(STDIN_FILENO, &byte, 1) != 1;
    return typing->ended ? -1 : byte;
}
