// The two kinds of file that hold an 800 KB disk: the bare blocks (.po), and the same behind a header (.2mg).
#pragma once

#include "base/buffer.h"
#include "machines/iigs/machine.h"

enum { IIGS_DISK_BYTES = IIGS_DISK_BLOCKS * IIGS_BLOCK };

typedef struct {
    size_t start; // of the blocks in the file
    bool locked;
} iigs_disk_layout;

bool bs_iigs_is_2mg(const bs_buffer *file);

// Gives NULL, or why the file holds no such disk, as in "it is cut short".
const char *bs_iigs_find_blocks(const bs_buffer *file, iigs_disk_layout *layout);

// Puts the header before bare blocks, if the path ends in .2mg.
void bs_iigs_add_disk_header(const char *path, bs_buffer *disk);
