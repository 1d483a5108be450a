// MAME as a second opinion, with stub ROMs of our own.
#pragma once

#include "art/picture.h"
#include "base/buffer.h"

enum { IIGS_STUB_HANDLER = 0x0300 }; // where the stub ROM sends every interrupt

// Writes a IIGS ROM that runs `code` from $00F000 at reset. Code may be at most 3,840 bytes.
void write_iigs_rom(const uint8_t *code, size_t size);

// Runs a machine with a Lua script, which must call finish(). It also has `cpu`, `memory`,
// load(path, address), dump(path, address, size) and after_frames(count, action).
void run_mame(const char *machine, const char *options, const char *script);

// Boots a disk as firmware would, from a block device in slot 5 that only reads. Memory starts as noise,
// but for the Control Panel's volume.
enum { IIGS_STUB_VOLUME = 9 };
void boot_iigs_disk(const char *disk, const char *options, const char *script);

// The picture in a file that a script made with dump(path, 0xE12000, 0x8000).
bs_picture read_iigs_screen(const char *dump);
