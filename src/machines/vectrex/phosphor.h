// The screen: lit trails become glowing lines, brighter where the beam was slower.
#pragma once

#include "art/picture.h"
#include "machines/snapshot.h"
#include "machines/vectrex/beam.h"

enum { VECTREX_SCREEN_WIDTH = 480, VECTREX_SCREEN_HEIGHT = 640 };

typedef struct bs_phosphor bs_phosphor;

// Release it with free().
bs_phosphor *bs_phosphor_new(void);
void bs_phosphor_excite(bs_phosphor *phosphor, const bs_vectrex_trail *trail);
void bs_transfer_phosphor(bs_phosphor *phosphor, bs_snapshot *snapshot);

// Whether it passes near enough to a pixel to light it clearly.
bool bs_trail_lights(const bs_vectrex_trail *trail, int x, int y);

// Shows what was lit since the last call, over the afterglow of what went before.
void bs_phosphor_show(bs_phosphor *phosphor, bs_picture *screen);

// The same, but nothing fades.
void bs_phosphor_peek(const bs_phosphor *phosphor, uint32_t *pixels);
