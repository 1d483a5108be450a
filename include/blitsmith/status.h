// How a job ended. These are also the exit statuses of the `blitsmith` program.
#pragma once

typedef enum {
    BS_OK = 0,
    BS_BAD_INPUT = 1,
    BS_BAD_USAGE = 2,
    BS_CHECK_FAILED = 3, // a budget or a proof
} bs_status;
