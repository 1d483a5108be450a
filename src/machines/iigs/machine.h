// Enough of an Apple IIGS with 1 MB to boot a disk that needs no ROM. docs/run.md lists what is there.
#pragma once

#include "machines/machine.h"

enum { IIGS_BLOCK = 512, IIGS_DISK_BLOCKS = 1600, IIGS_RAM_BANKS = 16 };

// A game tells of its loop by writing these bytes to an address in ROM, which a real machine ignores.
enum { IIGS_MARK_ADDRESS = 0xFFB117 };
enum { IIGS_MARK_WAIT = BS_MARK_WAIT, IIGS_MARK_WORK, IIGS_MARK_PASS, IIGS_MARK_PICTURE, IIGS_MARK_LOADING };
