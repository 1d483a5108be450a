// The AY-3-8912: three square waves, noise and an envelope.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { AY_BUTTONS = 14, AY_TICK_CYCLES = 8 };

typedef struct {
    uint8_t registers[16], chosen;
    unsigned tone_ticks[3], noise_ticks, envelope_ticks, envelope_step;
    uint32_t noise;
    bool high[3];
} bs_ay;

void bs_ay_write(bs_ay *ay, uint8_t value);

// Runs for some ticks, and gives the mean output, from 0 to 1.
double bs_ay_run(bs_ay *ay, int ticks);
