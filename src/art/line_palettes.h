// A still picture for a machine that lets each line of the screen choose one of several palettes.
#pragma once

#include "art/art.h"
#include "art/census.h"

// The art's pixels are census numbers, and become indices into their own row's palette. If the census kept
// every original colour apart, they are dithered. The art's own palette is then the first of them.
bool bs_choose_line_palettes(const bs_census *census, const bs_art_limits *limits, bool quantize, bs_art *art,
                             bs_diagnostics *diagnostics);
