// The kinds of routine. Code asks these tables what an action or a style is, and never relies on their order.
#pragma once

#include "targets/raster/job.h"

typedef enum {
    BS_DRAW,
    BS_OR,
    BS_ERASE,
    BS_RESTORE,
    BS_SAVE,
    BS_PUT_BACK,
    BS_REPAINT, // any rectangle of a picture that stays at the top left
    BS_MOVE,    // a step over a plain colour
    BS_UNCOVER, // restores what a step over a picture lays bare
    BS_ACTIONS,
} bs_action;

// How much of the frame a routine can leave out.
typedef enum { BS_WHOLE, BS_CLIPPED, BS_BY_ROWS, BS_STYLES } bs_style;

typedef struct {
    const char *option;           // that asks for it; NULL if no one option does
    const char *kinds[BS_STYLES]; // in its symbols; NULL for a style that it lacks
    bs_operation operation;
    bool shows_art;       // it stores the art's own colours
    bool uses_background; // --background tells it what is beside the art
    bool takes_buffer;
    bs_action partner; // if it takes a buffer: the action that fills or empties that
    bool steps;        // there is a routine for each small step, and not one for each frame
} bs_action_facts;

extern const bs_action_facts bs_actions[BS_ACTIONS];
