// The window module. Under Node the window is a browser's tab: see ports/host/tab.js.
#include "player/window/window.h"
#include "ask.h"
#include "base/system.h"

#define CONNECTING_POLL_SECONDS 0.02

struct bs_window {
    bool unused; // the host has the one window's state
};

static bs_window *open_window(int width, int height, int scale, bool fullscreen, int sample_rate,
                              const char **reason) {
    json_t *opened = bs_js(MAIN_THREAD, "openWindow", "[{si si si sb si}]", "width", width, "height", height,
                           "scale", scale, "fullscreen", fullscreen, "sampleRate", sample_rate);
    while (opened && !json_is_true(opened)) { // the game does not start unseen
        json_decref(opened);
        bs_sleep(CONNECTING_POLL_SECONDS);
        opened = bs_js(MAIN_THREAD, "isWindowSeen", "[]");
    }
    *reason = bs_js_complaint();
    return opened ? bs_alloc(1, sizeof(bs_window)) : NULL;
}

static bs_window_events poll_window(bs_window *window) {
    (void)window;
    json_t *state = bs_js(MAIN_THREAD, "pollWindow", "[]");
    bs_window_events events = {
        .input.mouse_x = (int)json_integer_value(json_object_get(state, "x")),
        .input.mouse_y = (int)json_integer_value(json_object_get(state, "y")),
        .quit = !state,
    };
    const struct {
        const char *name;
        bool *asked;
    } commands[] = {{"quit", &events.quit},
                    {"pause", &events.pause},
                    {"step", &events.step},
                    {"screenshot", &events.screenshot},
                    {"overlay", &events.overlay}};
    for (size_t i = 0; i < BS_COUNT(commands); i++)
        *commands[i].asked |=
            json_is_true(json_object_get(json_object_get(state, "commands"), commands[i].name));
    const json_t *held = json_object_get(state, "held");
    for (size_t i = 0; i < json_array_size(held); i++) {
        int key = bs_key_named(json_string_value(json_array_get(held, i)));
        if (key >= 0)
            events.input.held[key] = true;
    }
    json_decref(state);
    return events;
}

static void show(bs_window *window, const bs_picture *picture, const char *title) {
    (void)window;
    json_decref(bs_js(MAIN_THREAD, "showFrame", "[oiis]",
                      bs_js_bytes(picture->pixels, bs_picture_pixels(picture) * sizeof *picture->pixels),
                      picture->width, picture->height, title));
}

static void play(bs_window *window, const int16_t *samples, size_t count) {
    (void)window;
    json_decref(bs_js(MAIN_THREAD, "playSamples", "[o]", bs_js_bytes(samples, count * sizeof *samples)));
}

static size_t samples_queued(bs_window *window) {
    (void)window;
    double queued = bs_js_number(bs_js(MAIN_THREAD, "samplesQueued", "[]"));
    return queued < 0 ? SIZE_MAX : (size_t)queued;
}

static void close_window(bs_window *window) {
    json_decref(bs_js(MAIN_THREAD, "closeWindow", "[]"));
    free(window);
}

const bs_window_api bs_window_functions = {
    .open = open_window,
    .poll = poll_window,
    .show = show,
    .play = play,
    .samples_queued = samples_queued,
    .close = close_window,
};
