#include "player/player.h"

#include "base/system.h"
#include "player/overlay.h"
#include "player/sound_feed.h"
#include "player/window/window.h"

#define FARTHEST_BEHIND 0.1 // seconds; beyond this, lost time is not made up
#define PAUSED_POLL 0.016
#define SHORTEST_SHOWING 0.008 // a guest may finish frames far faster than any screen shows them

typedef struct {
    bs_session *session;
    void (*tell)(bs_session *session);
    const bs_window_api *api;
    bs_window *window;
    bs_overlay overlay;
    bs_sound_feed feed;
    bool paused, shows_overlay;
    char *notice; // in the title, until `notice_ends`
    double notice_ends, unshown;
    bs_input tapped; // since a frame last began
} player;

static void save_screenshot(player *play) {
    char *stem = bs_path_with_extension(bs_path_name(play->session->path), ""), *path = NULL;
    for (int number = 1; !path || bs_is_file(path); number++) {
        free(path);
        path = bs_format("%s-%03d.png", stem, number);
    }
    bs_files files = {0};
    bs_diagnostics attempt = {0};
    bs_encode_png(&play->session->machine->screen, bs_files_add(&files, path));
    free(play->notice);
    play->notice =
        bs_files_write(&files, &attempt) ? bs_format("saved %s", path) : bs_format("%s", attempt.error);
    play->notice_ends = bs_seconds() + 3;
    bs_diagnostics_free(&attempt);
    bs_files_free(&files);
    free(path);
    free(stem);
}

static void show(player *play) {
    const bs_machine *machine = play->session->machine;
    bs_picture picture = machine->screen;
    picture.pixels = bs_duplicate(picture.pixels, bs_picture_pixels(&picture) * sizeof *picture.pixels);
    if (play->shows_overlay)
        bs_overlay_draw(&play->overlay, &picture);
    char *paused = bs_format("paused at frame %llu: F5 goes on, F6 steps",
                             (unsigned long long)machine->statistics.frames);
    char *title = bs_format("%s - %s", bs_path_name(play->session->path),
                            bs_seconds() < play->notice_ends ? play->notice
                            : bs_has_faulted(machine)        ? machine->fault
                            : machine->ended                 ? "ended"
                            : play->paused                   ? paused
                                           : "F3 cost, F5 pause, F10 quit, F11 full screen, F12 screenshot");
    play->api->show(play->window, &picture, title);
    free(title);
    free(paused);
    free(picture.pixels);
}

static void run_frame(player *play, const bs_input *input) {
    const bs_machine *machine = play->session->machine;
    bs_input taken = *input;
    for (int key = 0; key < BS_KEYS; key++) {
        taken.held[key] |= play->tapped.held[key];
        play->tapped.held[key] = machine->unfinished && taken.held[key] && !play->session->held.held[key];
    }
    bs_session_step(play->session, &taken);
    play->tell(play->session);
    bs_overlay_add(&play->overlay, machine->loading ? 0 : machine->statistics.last_work / machine->budget);
    bs_feed_sound(&play->feed, machine->sound.at, machine->sound.count,
                  play->api->samples_queued(play->window));
    if (!play->paused && play->feed.out.count)
        play->api->play(play->window, play->feed.out.at, play->feed.out.count);
}

static bool has_stopped(const bs_machine *machine) {
    return machine->ended || bs_has_faulted(machine);
}

// A program that has ended or faulted stays on show, unless the run was to end by itself.
static bool is_over(const bs_session *session) {
    bool lingers = has_stopped(session->machine) && !session->frames && !session->replaying;
    return bs_session_is_over(session) && !lingers;
}

static void run(player *play) {
    const bs_machine *machine = play->session->machine;
    for (double due = bs_seconds(); !is_over(play->session); bs_sleep(due - bs_seconds())) {
        bs_window_events events = play->api->poll(play->window);
        if (events.quit)
            return;
        if (events.pause)
            play->paused = !play->paused;
        if (events.step)
            play->paused = true;
        play->shows_overlay ^= events.overlay;
        bool running = !play->paused && !has_stopped(machine);
        if (running || (events.step && !has_stopped(machine)))
            run_frame(play, &events.input);
        if (events.screenshot)
            save_screenshot(play);
        play->unshown += running ? machine->seconds : PAUSED_POLL;
        if (play->unshown >= SHORTEST_SHOWING) {
            show(play);
            play->unshown = 0;
        }
        due = BS_MAX(due, bs_seconds() - FARTHEST_BEHIND) + (running ? machine->seconds : PAUSED_POLL);
    }
}

bool bs_play(bs_session *session, void (*tell)(bs_session *session)) {
    const bs_picture *screen = &session->machine->screen;
    const char *reason = NULL;
    int scale = 0;
    if (!bs_setting_number(session->settings, "scale", 1, 16, &scale, session->diagnostics))
        return false;
    player play = {.session = session,
                   .api = bs_load_module(BS_WINDOW_MODULE, BS_WINDOW_SYMBOL, &reason),
                   .tell = tell,
                   .shows_overlay = bs_setting(session->settings, "overlay")};
    if (play.api)
        play.window = play.api->open(screen->width, screen->height, scale,
                                     bs_setting(session->settings, "fullscreen"), BS_SAMPLE_RATE, &reason);
    if (!play.window)
        return bs_bad_input(session->diagnostics,
                            "cannot open a window: %s. Pass --headless to run without one.", reason);
    run(&play);
    play.api->close(play.window);
    free(play.feed.out.at);
    free(play.notice);
    return true;
}
