// Writing a command's files without losing any of the user's.
//
// An output that an option names may replace anything but an input. Any other, such as the header beside
// compiled art, is a side output: it may replace only what Blitsmith wrote.
#pragma once

#include "base/file.h"
#include "base/settings.h"

// Refuses what bs_write_outputs would, as far as the paths tell, so that no long search is lost. The files
// need no contents. `inputs` are spared, besides those in the diagnostics' log.
bool bs_check_outputs(const bs_files *files, const bs_settings *settings, const bs_strings *inputs,
                      bs_diagnostics *diagnostics);

// Writes all of them or none. A header or a symbol file is left out if the output is a pipe or a device.
bool bs_write_outputs(const bs_files *files, const bs_settings *settings, bs_diagnostics *diagnostics);

// Whether one of its first lines is a comment that begins "Compiled by Blitsmith", or Converted or Made.
bool bs_has_our_heading(const char *text);
