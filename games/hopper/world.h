// The rules: all that moves in a level. They touch no hardware, so the tests' player can think ahead with
// them.
#pragma once

#include "gba/frame.h"
#include "level.h"
#include "state.h"

// Positions and speeds are in 256ths of a pixel. A thing's position is the middle of its feet.
enum { PIXEL = 256, MOST_CREATURES = 32, MOST_CARROTS = 32, RAFT_REACH = 12 };

static inline int pixels(int position) {
    return position >> 8;
}

typedef enum { BEETLE, HEDGEHOG, BEE, RING_BEE, EMBER, RAFT, LIFT, SPRING, SQUASHED, GONE } creature_kind;

typedef struct {
    creature_kind kind;
    int x, y;
    int dx, dy;         // its latest move
    int home_x, home_y; // what a bee circles or bobs about
    int clock;          // a bee's angle, or how long a spring stays stretched or a beetle flat
} creature;

typedef struct {
    kit_machine machine;
    int x, y, dx, dy;
    int grace;       // frames in which he may still jump, after running off an edge
    int jump_wish;   // frames for which an early press is remembered
    int untouchable; // frames after a bounce
    int stride;      // distance run, for the walk cycle
    int raft;        // the creature that he stands on, or -1
    bool on_ground, faces_left, launched;
} hero_state;

typedef struct {
    int x, y; // in pixels
} spot;

typedef struct {
    int time; // frames since Hopper arrived
    int creature_count;
    creature creatures[MOST_CREATURES];
    kit_machine machine;
    hero_state hero;
    spot door, carrots[MOST_CARROTS];
    uint32_t unpicked; // a bit for each carrot
} world_state;

extern world_state world;

// ---- world.c ----

extern const kit_state level_arriving, level_gathering, level_open, level_left;

// Puts everything where the level has it, but for carrots that are picked already.
void start_world(uint32_t unpicked);
void step_world(void);

// ---- hero.c ----

extern const kit_state hero_alive, hero_running, hero_airborne, hero_rising, hero_hurt;

void start_hero(spot feet);
void step_hero(void);

// Whether the hero's body comes within `reach` pixels, sideways, of a post that is `height` tall.
bool hero_touches(int x, int y, int reach, int height);

// ---- creatures.c ----

void add_creatures(int symbol, spot feet);
void step_creatures(void);

// ---- The rules tell of these, and leave it to others to be seen and heard ----

typedef enum { JUMPED, LANDED, STOMPED, BOUNCED, SPRUNG, PICKED, OPENED, ARRIVED, HURT, EVENTS } world_event;

void announce(world_event event, int x, int y);
