// The C header that goes with the assembly. It suits C89 with GCC's extensions, and C++.
#pragma once

#include "targets/gba/build.h"

bs_buffer bs_gba_sprite_header(const gba_build *build);
bs_buffer bs_gba_map_header(const gba_build *build);
