// A console with a linked program in it, on which a function can be called and watched. The harnesses of
// sprites and of maps are both built on it.
#pragma once

#include "base/random.h"
#include "machines/gba/bare.h"
#include "targets/gba/build.h"

// Room in IWRAM, clear of the program and the stack, for a harness's own code.
enum { GBA_SPARE_IWRAM = GBA_IWRAM + GBA_MOST_IWRAM + 0x100, GBA_MOST_ARGUMENTS = 6 };

typedef struct gba_console gba_console;
struct gba_console {
    const gba_build *build;
    gba_bare *machine;
    bs_random random;
    const char *fault; // the first thing that went wrong

    // Set before a call. It may write the stack, DMA 3, the halfwords that hold the pixels of `writable`, and
    // what `may_write` allows.
    uint32_t page; // the screen's address
    bs_box writable;
    void *context;
    bool (*may_write)(const gba_console *console, uint32_t address, int size);
    // These two may be NULL.
    void (*painted)(gba_console *console, uint32_t address, int size);
    void (*stepped)(gba_console *console, uint32_t address, uint32_t cycles); // with any DMA that it starts
};

void bs_gba_open_console(gba_console *console, const gba_build *build);
void bs_gba_close_console(gba_console *console);

uint8_t *bs_gba_memory(const gba_console *console, uint32_t address);
void bs_gba_put_word(const gba_console *console, uint32_t address, uint32_t value);
void bs_gba_set_variable(const gba_console *console, const char *name, uint32_t value);

// The screen to use: if `other` is set and the program can draw elsewhere, not the usual one.
uint32_t bs_gba_page(const gba_build *build, bool other);

// The pixels of a box, row by row, in a picture as large as the screen.
void bs_gba_put_pixels(const gba_console *console, uint32_t picture, bs_box box, const uint32_t *pixels);
void bs_gba_get_pixels(const gba_console *console, uint32_t picture, bs_box box, uint32_t *pixels);

typedef struct {
    int64_t cycles; // from entry through return
    int32_t value;
} gba_outcome;

// Calls as Thumb code would, with noise in the other registers and the flags, and checks that those which C
// expects to be kept are.
gba_outcome bs_gba_call(gba_console *console, uint32_t address, const int32_t *arguments, int count);
