#include "machines/vectrex/beam.h"

#include "base/memory.h"

#include <math.h>

// Steps a cycle while no ramp runs. A ramp drifts a fifth as much.
#define DRIFT_X 0.09
#define DRIFT_Y (-0.04)
#define ZERO_TIME_CONSTANT 4.5
#define RAIL 40000.0 // the integrators saturate, well off the screen

static void coast(bs_vectrex_beam *beam, uint64_t until) {
    if (until <= beam->now)
        return;
    const bs_vectrex_drive *drive = &beam->drive;
    double cycles = (double)(until - beam->now), x = beam->x, y = beam->y;
    if (drive->zeroing) {
        double left = exp(-cycles / ZERO_TIME_CONSTANT);
        beam->x *= left;
        beam->y *= left;
    } else {
        double drift = drive->ramping ? beam->drift / 5 : beam->drift;
        beam->x = fmax(-RAIL, fmin(RAIL, x + cycles * (drive->ramping * drive->x + drift * DRIFT_X)));
        beam->y = fmax(-RAIL, fmin(RAIL, y + cycles * (drive->ramping * drive->y + drift * DRIFT_Y)));
    }
    if (beam->follow)
        beam->follow(beam->context, &(bs_vectrex_trail){x, y, beam->x, beam->y, (int)cycles, beam->brightness,
                                                        drive->zeroing, beam->now});
    beam->now = until;
}

static void take_changes(bs_vectrex_beam *beam, uint64_t until) {
    for (; beam->first != beam->last; beam->first++) {
        unsigned next = beam->first % BS_COUNT(beam->coming);
        if (beam->coming[next].due > until)
            break;
        const bs_vectrex_drive *was = &beam->drive, *drive = &beam->coming[next].drive;
        if (drive->ramping != was->ramping || drive->zeroing != was->zeroing ||
            (drive->ramping && (drive->x != was->x || drive->y != was->y)))
            coast(beam, beam->coming[next].due);
        beam->drive = *drive;
    }
}

void bs_vectrex_move_beam(bs_vectrex_beam *beam, uint64_t until) {
    take_changes(beam, until);
    coast(beam, until);
}

void bs_vectrex_drive_beam(bs_vectrex_beam *beam, uint64_t time, bs_vectrex_drive drive, int brightness) {
    take_changes(beam, time);
    if (brightness != beam->brightness)
        coast(beam, time);
    beam->brightness = brightness;
    unsigned slot = beam->last++ % BS_COUNT(beam->coming);
    beam->coming[slot].due = time + (uint64_t)beam->lag;
    beam->coming[slot].drive = drive;
}
