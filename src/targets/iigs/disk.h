// An 800 KB disk that boots with nothing but the block driver that every IIGS has.
//   block 0      the boot block, ending in the list of what to load
//   8 onwards    the parts, each from a block's start
//   the last 8   left for the game's saves
#pragma once

#include "base/file.h"
#include "base/settings.h"
#include "machines/iigs/disk_image.h"

typedef struct {
    const char *name; // for messages
    uint32_t address;
    const uint8_t *data;
    size_t size;
} iigs_part;

// The first part is entered in native mode with 16-bit registers and interrupts off.
// A holds the boot drive's unit number, and X the address of its driver. `path` says whether it is a .2mg.
bool bs_iigs_make_disk(const iigs_part *parts, size_t count, const char *path, bs_buffer *disk,
                       bs_diagnostics *diagnostics);

// Copies the saves of the disk at `path`, if there is one.
void bs_iigs_keep_saves(const char *path, bs_buffer *disk);

// For `blitsmith pack`: each part is FILE@ADDRESS. Saves on an earlier disk at the output are kept.
bool bs_iigs_pack(const bs_strings *parts, const bs_settings *settings, bs_files *files,
                  bs_diagnostics *diagnostics);
