// What a page can ask of the program besides its commands. library.mjs's `call` is the other half.
// A call's arguments and result are JSON. Bytes made by bs_js_bytes must last until the next call.
#pragma once

#include "art/picture.h"
#include "base/diagnostics.h"
#include "machines/input.h"

#include <jansson.h>

typedef struct {
    const char *name;
    // NULL if it fails. What the diagnostics hold reaches the page as the command line would print it.
    json_t *(*answer)(const json_t *arguments, bs_diagnostics *diagnostics);
} bs_web_function;

// Each table ends with an entry that has no name.
extern const bs_web_function bs_web_player_functions[];
extern const bs_web_function bs_web_debugger_functions[];
extern const bs_web_function bs_web_checker_functions[];
extern const bs_web_function bs_web_project_functions[];

// From {held, x, y}: the names of keys, and where the mouse is.
bs_input bs_web_input(const json_t *given);

// The first frame as {width, height, pixels}, in a canvas's order of bytes. One picture lasts at a time.
json_t *bs_web_picture(const bs_picture *picture, bool opaque);

// Appends the texts of a JSON array.
void bs_web_add_words(const json_t *list, bs_strings *words);
