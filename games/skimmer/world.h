// What there is in Skimmer, and how it is measured. The tests read this too.
//
// cc65 is quick only with bytes, so a place on the screen is two of them: x counts pairs of pixels and y
// counts rows, each from MARGIN beyond the view's edge. A thing's place is its centre. Time is in frames of
// 1/60 s, of which a pass of the loop lasts `pace`.
#ifndef SKIMMER_WORLD_H
#define SKIMMER_WORLD_H

enum {
    MARGIN = 16,
    LEFT_EDGE = MARGIN,
    RIGHT_EDGE = MARGIN + 160,
    TOP_EDGE = MARGIN,
    BOTTOM_EDGE = MARGIN + 176
};

enum { CANYON, SEA, CAVERN, ZONES, HOMEWARD = ZONES }; // the ending's flight is a zone with nothing in it

// The classes of art/cast.tsx, as a map numbers them; and then one of our own.
enum {
    NOTHING,
    BOAT,
    BOSS,
    DART,
    DRONE,
    FUEL,
    MINE,
    POWER,
    RADAR,
    ROCKET,
    SAUCER,
    SHIELD,
    TANK,
    TURRET,
    BLAST,
    KINDS
};

enum { SHOTS = 3, MISSILES = SHOTS + 2, FULL_TANK = 32 }; // bombs follow the shots

enum { MOST_ENEMIES = 13, MOST_BULLETS = 6 };

enum { NO_BOSS, BOSS_FIGHTS, BOSS_BURNS, BOSS_IS_DEAD, BOSS_FLEES, BOSS_IS_GONE };

#endif
