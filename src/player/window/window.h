// The window, its sound and its input devices. It is a module of its own, loaded when it is wanted, so
// that other jobs neither need SDL nor wait for its many libraries to load.
#pragma once

#include "art/picture.h"
#include "machines/input.h"

#define BS_WINDOW_MODULE "blitsmith-window.so"
#define BS_WINDOW_SYMBOL "bs_window_functions"

typedef struct bs_window bs_window;

// What the player asked of the window since the last poll.
typedef struct {
    bs_input input; // a key counts as held if it was down at any time since
    bool quit, pause, step, screenshot, overlay;
} bs_window_events;

typedef struct {
    // A scale of 0 is the largest that fits. On failure, NULL and why.
    bs_window *(*open)(int width, int height, int scale, bool fullscreen, int sample_rate,
                       const char **reason);
    bs_window_events (*poll)(bs_window *window);
    void (*show)(bs_window *window, const bs_picture *picture, const char *title);
    void (*play)(bs_window *window, const int16_t *samples, size_t count);
    size_t (*samples_queued)(bs_window *window); // SIZE_MAX without a sound device
    void (*close)(bs_window *window);
} bs_window_api;

extern const bs_window_api bs_window_functions;
