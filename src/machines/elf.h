// The labels in a 32-bit ELF file of either byte order.
#pragma once

#include "base/buffer.h"
#include "machines/symbols.h"

bool bs_is_elf(const bs_buffer *file);

// Adds them, in no order. `path` is for messages.
bool bs_add_elf_labels(const char *path, const bs_buffer *file, bs_symbols *symbols,
                       bs_diagnostics *diagnostics);
