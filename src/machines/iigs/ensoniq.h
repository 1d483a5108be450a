// The Ensoniq 5503 with its 64 KB, behind the IIGS's sound registers at $C03C-$C03F.
// Sync and amplitude modulation are not modelled, and the channels are mixed to one.
// On a stereo card the even channels are on the right, and the odd ones on the left (Technical Note 19).
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { ENSONIQ_OSCILLATORS = 32 };

typedef enum { ENSONIQ_BOTH, ENSONIQ_LEFT, ENSONIQ_RIGHT } bs_ensoniq_speaker;

typedef struct {
    bs_ensoniq_speaker heard;
    uint8_t memory[0x10000], registers[0x100];
    uint32_t phase[ENSONIQ_OSCILLATORS];
    uint32_t interrupts; // a bit for each oscillator that has stopped and asked for one
    uint8_t control, latched;
    uint16_t address;
    uint64_t next_scan; // in ticks
    int32_t level, previous_level;
} bs_ensoniq;

void bs_ensoniq_reset(bs_ensoniq *chip);

// `port` is 0 to 3.
uint8_t bs_ensoniq_read(bs_ensoniq *chip, unsigned port);
void bs_ensoniq_write(bs_ensoniq *chip, unsigned port, uint8_t value);

// Runs up to a time, and gives the output there.
int16_t bs_ensoniq_sample(bs_ensoniq *chip, uint64_t ticks);
