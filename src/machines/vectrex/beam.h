// The analog side: two integrators that move the beam, and the gun that lights it.
// Blanking and brightness act at once, but the beam's position follows the VIA some cycles late.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A console's lag is about 12 cycles, and so is MAME's. The vecx emulator has none.
enum { VECTREX_LAG = 12, VECTREX_LONGEST_LAG = 15 };

// What the integrators are given.
typedef struct {
    int x, y; // strengths, less the zero reference
    bool ramping, zeroing;
} bs_vectrex_drive;

// A stretch of the beam's path, in steps from the centre with y upwards. It may have no length.
typedef struct {
    double x, y, x2, y2;
    int cycles;
    int brightness; // 0 while blanked
    bool zeroing;
    uint64_t began;
} bs_vectrex_trail;

typedef struct {
    int lag;      // cycles
    double drift; // 1 is Vide's default console
    void (*follow)(void *context, const bs_vectrex_trail *trail);
    void *context;

    uint64_t now;
    double x, y;
    int brightness;
    bs_vectrex_drive drive;
    struct {
        uint64_t due;
        bs_vectrex_drive drive;
    } coming[32]; // a ring; a cycle brings two changes at most
    unsigned first, last;
} bs_vectrex_beam;

// Times never go back.
void bs_vectrex_move_beam(bs_vectrex_beam *beam, uint64_t until);
void bs_vectrex_drive_beam(bs_vectrex_beam *beam, uint64_t time, bs_vectrex_drive drive, int brightness);
