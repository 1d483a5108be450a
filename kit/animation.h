// Plays the sequences that `blitsmith compile` makes of an animation and its tags. Time is counted in
// milliseconds times ticks a second, so a frame of 100 ms lasts exactly 6 ticks at 60 and 5 at 50, and one
// that is no whole number of ticks never drifts. SPDX-License-Identifier: 0BSD
#pragma once

#include "fixed.h"

#include <stdbool.h>

// A sequence's words: these, and then a frame and its milliseconds for each step.
enum { KIT_SEQUENCE_STEPS, KIT_SEQUENCE_TO_PLAY, KIT_SEQUENCE_HEADER };

typedef struct {
    const uint16_t *sequence;
    uint16_t frame; // to draw now
    bool finished;  // it then stays on its last frame

    uint16_t step, steps_played, ticks_a_second;
    uint32_t elapsed, length; // of the present step
} kit_animation;

static inline void kit_animation_enter(kit_animation *animation, uint16_t step) {
    const uint16_t *words = animation->sequence + KIT_SEQUENCE_HEADER + 2 * step;
    animation->step = step;
    animation->frame = words[0];
    animation->length = kit_multiply_unsigned(words[1], animation->ticks_a_second);
}

static inline void kit_animation_start(kit_animation *animation, const uint16_t *sequence,
                                       uint16_t ticks_a_second) {
    *animation = (kit_animation){.sequence = sequence, .ticks_a_second = ticks_a_second};
    kit_animation_enter(animation, 0);
}

// Starts it only if it is not the one playing, so this can be called in every pass. All zeros is playing
// nothing.
static inline void kit_animation_play(kit_animation *animation, const uint16_t *sequence,
                                      uint16_t ticks_a_second) {
    if (animation->sequence != sequence)
        kit_animation_start(animation, sequence, ticks_a_second);
}

// Lets one tick pass, and returns the frame to draw.
static inline uint16_t kit_animation_tick(kit_animation *animation) {
    const uint16_t *sequence = animation->sequence;
    animation->elapsed += 1000;
    while (!animation->finished && animation->elapsed >= animation->length) {
        uint16_t next = (uint16_t)(animation->step + 1);
        animation->elapsed -= animation->length;
        animation->steps_played++;
        animation->finished =
            sequence[KIT_SEQUENCE_TO_PLAY] && animation->steps_played == sequence[KIT_SEQUENCE_TO_PLAY];
        if (!animation->finished)
            kit_animation_enter(animation, next == sequence[KIT_SEQUENCE_STEPS] ? 0 : next);
    }
    return animation->frame;
}
