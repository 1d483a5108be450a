#include "machines/vectrex/sound.h"

enum { NOISE_PERIOD = 6, MIXER, VOLUMES, ENVELOPE_PERIOD = 11, ENVELOPE_SHAPE = 13 };
enum { HOLD = 1, ALTERNATE = 2, ATTACK = 4, CONTINUE = 8, USES_ENVELOPE = 16 };

// 3 dB a step.
static const double levels[16] = {0,     0.008, 0.011, 0.016, 0.022, 0.031, 0.044, 0.063,
                                  0.088, 0.125, 0.177, 0.25,  0.354, 0.5,   0.707, 1};

void bs_ay_write(bs_ay *ay, uint8_t value) {
    static const uint8_t masks[16] = {255, 15, 255, 15, 255, 15, 31, 255, 31, 31, 31, 255, 255, 15, 255, 255};
    ay->registers[ay->chosen] = value & masks[ay->chosen];
    if (ay->chosen == ENVELOPE_SHAPE)
        ay->envelope_step = ay->envelope_ticks = 0;
}

static unsigned word(const bs_ay *ay, int first) {
    return ay->registers[first] | (unsigned)ay->registers[first + 1] << 8;
}

static bool counts_out(unsigned *ticks, unsigned period, unsigned prescale) {
    if (++*ticks < (period ? period : 1) * prescale)
        return false;
    *ticks = 0;
    return true;
}

static unsigned envelope_level(const bs_ay *ay) {
    unsigned shape = ay->registers[ENVELOPE_SHAPE], lap = ay->envelope_step / 16,
             step = ay->envelope_step % 16;
    bool rising = shape & ATTACK, turns = shape & ALTERNATE;
    if (lap && !(shape & CONTINUE))
        return 0;
    if (lap && shape & HOLD)
        return rising != turns ? 15 : 0;
    return rising != (turns && lap % 2) ? step : 15 - step;
}

double bs_ay_run(bs_ay *ay, int ticks) {
    const uint8_t *volumes = &ay->registers[VOLUMES];
    if (!(volumes[0] | volumes[1] | volumes[2]))
        return 0;
    double sum = 0;
    for (int tick = 0; tick < ticks; tick++) {
        if (counts_out(&ay->noise_ticks, ay->registers[NOISE_PERIOD], 2))
            ay->noise = ay->noise >> 1 | (~(ay->noise ^ ay->noise >> 3) & 1) << 16;
        if (counts_out(&ay->envelope_ticks, word(ay, ENVELOPE_PERIOD), 2))
            ay->envelope_step = ay->envelope_step == 47 ? 16 : ay->envelope_step + 1;
        for (int voice = 0; voice < 3; voice++) {
            ay->high[voice] ^= counts_out(&ay->tone_ticks[voice], word(ay, 2 * voice), 1);
            int off = ay->registers[MIXER] >> voice;
            if ((ay->high[voice] || off & 1) && (ay->noise & 1 || off & 8))
                sum += levels[volumes[voice] & USES_ENVELOPE ? envelope_level(ay) : volumes[voice]];
        }
    }
    return sum / (3 * ticks);
}
