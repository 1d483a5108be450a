// For --line-palettes: a still picture whose rows choose among all 16 palettes.
#pragma once

#include "targets/iigs/build.h"

// Refuses the options that need one palette for the whole screen.
bool bs_iigs_check_line_palettes(const bs_settings *settings, bs_diagnostics *diagnostics);

// Adds NAME_palettes and NAME_scbs, if the art has them.
void bs_iigs_add_line_palettes(iigs_build *build);

// For --demo: copies them into place, for a picture whose first row is `top`.
void bs_iigs_show_line_palettes(const iigs_build *build, int top, bs_w65_code *code);
