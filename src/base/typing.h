// Standard input, a byte at a time, for a guest program that reads its keyboard.
#pragma once

#include <stdbool.h>

// All zeros to begin with.
typedef struct {
    bool ended, idle;
} bs_typing;

// -1 at the end; and, unless the byte is `needed`, also if none has come yet.
int bs_next_typed(bs_typing *typing, bool needed);
