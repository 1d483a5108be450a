// Floyd and Steinberg's error diffusion: what one pixel's colour is off by is shared among its neighbours.
#pragma once

#include "art/art.h"
#include "art/census.h"

// The art's pixels are the numbers of a census that kept every original colour apart, and become indices.
// With `channel_bits`, any colour that such a machine shows may be used, and the palette grows; with 0, only
// the entries in use.
void bs_dither(bs_art *art, const bs_census *census, int channel_bits);
