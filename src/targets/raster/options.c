// The options that choose which routines are made. They mean the same on every raster target.
#include "targets/raster/moves.h"

const bs_option bs_routine_options[] = {
    {"no-draw", NULL, "leave out the plain drawing routines"},
    {"move", "DX,DY", "add routines that move a sprite by up to that many pixels each way"},
    {0},
};

const bs_option bs_screen_options[] = {
    {"aligned", NULL, "serve only an even x, or on the GBA's mode 4 a multiple of 4"},
    {"restore", "ADDRESS", "add routines that copy back from a background kept there"},
    {"save", NULL, "add routines that save what is under the art, and put it back"},
    {"clip", NULL, "add compact routines that may cross any edge"},
    {"clip-rows", NULL, "add fast routines that may cross the top and bottom"},
    {0},
};

static bool read_moves(const bs_settings *settings, bs_raster_options *options, bs_diagnostics *diagnostics) {
    int reach[2] = {0};
    if (!bs_setting_numbers(settings, "move", "DX,DY", 2, reach, diagnostics))
        return false;
    options->reach_x = reach[0];
    options->reach_y = reach[1];
    if (BS_MAX(reach[0], reach[1]) > BS_LONGEST_STEP)
        return bs_bad_usage(diagnostics,
                            "--move takes steps of up to %d pixels. Longer ones still work, the slow way.",
                            BS_LONGEST_STEP);
    if (!options->actions[BS_DRAW])
        return bs_bad_usage(diagnostics, "--move needs the routines that draw. Drop --no-draw.");
    if (bs_setting(settings, "background")) {
        options->actions[BS_MOVE] = true;
        options->actions[BS_ERASE] = true;
        return true;
    }
    options->actions[BS_UNCOVER] = true;
    return options->actions[BS_RESTORE] ||
           bs_bad_usage(diagnostics, "--move must know what a sprite uncovers. Add --background for a plain "
                                     "colour, or --restore for a picture.");
}

bool bs_read_raster_options(const bs_settings *settings, bs_raster_options *options,
                            bs_diagnostics *diagnostics) {
    *options = (bs_raster_options){
        .actions = {[BS_DRAW] = !bs_setting(settings, "no-draw")},
        .styles = {[BS_WHOLE] = true,
                   [BS_CLIPPED] = bs_setting(settings, "clip"),
                   [BS_BY_ROWS] = bs_setting(settings, "clip-rows")},
        .aligned = bs_setting(settings, "aligned"),
        .font = bs_setting(settings, "font"),
        .ink = bs_setting(settings, "ink"),
    };
    for (bs_action action = 0; action < BS_ACTIONS; action++)
        if (bs_actions[action].option)
            options->actions[action] = bs_setting(settings, bs_actions[action].option);
    if (!memchr(options->actions, true, sizeof options->actions))
        return bs_bad_usage(diagnostics, "--no-draw leaves nothing to compile. Drop it, or ask for another "
                                         "kind of routine, as --erase does.");
    if (bs_setting(settings, "demo") && !options->actions[BS_DRAW] && !options->actions[BS_OR])
        return bs_bad_usage(diagnostics, "--demo shows the routines that draw. Drop it, or --no-draw.");
    return !bs_setting(settings, "move") || read_moves(settings, options, diagnostics);
}
