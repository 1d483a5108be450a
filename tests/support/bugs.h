// For each machine, a program with the same ordinary bug: `clear` runs one past the end of `table`, into
// `lives`.
#pragma once

typedef struct {
    const char *image, *source;
    int bug_line;  // of the store
    int call_line; // of `clear`
    int end_line;  // after it has returned
} planted_bug;

enum { BUG_EASY68K, BUG_VECTREX, BUG_IIGS, BUG_GBA, BUG_68000_C, PLANTED_BUGS };

planted_bug plant_bug(int which);
