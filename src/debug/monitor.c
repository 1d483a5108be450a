#include "debug/monitor.h"

#include "base/system.h"

#define FARTHEST_BEHIND 0.1 // seconds; beyond this, lost time is not made up
#define SHORTEST_SHOWING 0.008
#define STOPPED_SHOWING 0.1

bool bs_open_monitor(bs_monitor *monitor, const bs_debugger *debugger, bs_diagnostics *diagnostics) {
    const bs_picture *screen = &debugger->machine->screen;
    const char *reason = NULL;
    int scale = 2; // an editor or a terminal needs room beside it
    if (!bs_setting_number(&debugger->settings, "scale", 1, 16, &scale, diagnostics))
        return false;
    if (screen->height > 300 && !bs_setting(&debugger->settings, "scale"))
        scale = 1;
    monitor->api = bs_load_module(BS_WINDOW_MODULE, BS_WINDOW_SYMBOL, &reason);
    if (monitor->api)
        monitor->window =
            monitor->api->open(screen->width, screen->height, scale, false, BS_SAMPLE_RATE, &reason);
    return monitor->window || bs_bad_input(diagnostics, "cannot open a window: %s", reason);
}

void bs_close_monitor(bs_monitor *monitor) {
    if (monitor->window)
        monitor->api->close(monitor->window);
    free(monitor->feed.out.at);
    *monitor = (bs_monitor){0};
}

static void show(bs_monitor *monitor, bs_debugger *debugger) {
    bs_machine *machine = debugger->machine;
    if (bs_seconds() - monitor->shown_at < (debugger->is_moving ? SHORTEST_SHOWING : STOPPED_SHOWING))
        return;
    monitor->shown_at = bs_seconds();
    bs_picture present = debugger->is_moving ? (bs_picture){0} : bs_present_screen(machine);
    char *title = bs_format("%s - %s", bs_path_name(machine->path),
                            debugger->is_moving       ? "F5 pauses"
                            : bs_has_faulted(machine) ? machine->fault
                            : machine->ended          ? "ended"
                                                      : "stopped");
    monitor->api->show(monitor->window, debugger->is_moving ? &machine->screen : &present, title);
    free(title);
    bs_picture_free(&present);
}

static void keep_pace(bs_monitor *monitor, const bs_machine *machine) {
    bs_feed_sound(&monitor->feed, machine->sound.at, machine->sound.count,
                  monitor->api->samples_queued(monitor->window));
    if (monitor->feed.out.count)
        monitor->api->play(monitor->window, monitor->feed.out.at, monitor->feed.out.count);
    monitor->due = BS_MAX(monitor->due, bs_seconds() - FARTHEST_BEHIND) + machine->seconds;
    bs_sleep(monitor->due - bs_seconds());
}

void bs_tend_monitor(bs_monitor *monitor, bs_debugger *debugger) {
    if (!monitor->window) {
        bs_go_on(debugger, &(bs_input){0});
        return;
    }
    bs_window_events events = monitor->api->poll(monitor->window);
    monitor->was_closed |= events.quit;
    if (events.quit || events.pause)
        bs_pause(debugger);
    bool plays = bs_go_on(debugger, &events.input) && !debugger->backwards;
    if (plays || !debugger->is_moving)
        show(monitor, debugger);
    if (plays)
        keep_pace(monitor, debugger->machine);
}
