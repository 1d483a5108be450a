// Named pieces of ARM code and data, and a linker that places them as a GBA's linker script would.
#pragma once

#include "asm/arm_code.h"
#include "base/buffer.h"

typedef enum {
    ARM_IN_ROM,
    ARM_IN_IWRAM,
    ARM_VARIABLE, // in IWRAM too, and shared by all the files that define it
    ARM_EXTERNAL, // the user's, with a stand-in in IWRAM
    ARM_IN_EWRAM, // only room: it has `reserved` bytes, and no code
    ARM_SECTIONS,
} bs_arm_section;

typedef struct {
    const char *name, *comment; // these outlast the program
    bs_arm_section section;
    bs_arm_code code;
    size_t entry; // the index that the name stands for; literals may come before it
    size_t reserved;
    bool is_local;
    uint32_t address; // of the first word, once linked
} bs_arm_piece;

// Another name for a piece, or for an address that the output leaves to the user.
typedef struct {
    const char *name, *same_as;
    uint32_t address;
} bs_arm_symbol;

typedef struct {
    BS_VECTOR(bs_arm_piece) pieces;
    BS_VECTOR(bs_arm_symbol) aliases;
    // Once linked:
    BS_VECTOR(bs_arm_symbol) symbols; // by name
    bs_buffer rom, iwram;
} bs_arm_program;

// The address holds until the next piece is added.
bs_arm_piece *bs_arm_add_piece(bs_arm_program *program, const char *name, bs_arm_section section,
                               const char *comment);

// Returns a name that is defined twice, or NULL. Every name that the code uses must be defined.
const char *bs_arm_link(bs_arm_program *program, uint32_t rom, uint32_t iwram, uint32_t ewram);
uint32_t bs_arm_address(const bs_arm_program *program, const char *name);
void bs_arm_program_free(bs_arm_program *program);
