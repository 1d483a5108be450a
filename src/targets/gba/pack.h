// Completes a cartridge's header.
#pragma once

#include "base/file.h"
#include "base/settings.h"

extern const bs_option bs_gba_pack_options[];

// Titles it after `path` unless it has a title, and copies the logo from the option "logo-from".
bool bs_gba_fix_header(bs_buffer *image, const char *path, const bs_settings *settings,
                       bs_diagnostics *diagnostics);

bool bs_gba_pack(const bs_strings *parts, const bs_settings *settings, bs_files *files,
                 bs_diagnostics *diagnostics);
