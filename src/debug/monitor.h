// The debugger's window. It plays the program at its true speed, and shows the screen while that is stopped.
#pragma once

#include "debug/debugger.h"
#include "player/sound_feed.h"
#include "player/window/window.h"

// All zeros has no window, and runs as fast as it can.
typedef struct {
    const bs_window_api *api;
    bs_window *window;
    bs_sound_feed feed;
    double due, shown_at;
    bool was_closed; // by the user
} bs_monitor;

bool bs_open_monitor(bs_monitor *monitor, const bs_debugger *debugger, bs_diagnostics *diagnostics);
void bs_close_monitor(bs_monitor *monitor);

// Call it often. While the debugger is moving, this is what moves it. F5 in the window pauses.
void bs_tend_monitor(bs_monitor *monitor, bs_debugger *debugger);
