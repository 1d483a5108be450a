// Line editing and history for the debugger's prompt, from libedit. It is a module, so that nothing else
// needs that library. Without it, the prompt has only the terminal's own editing.
#pragma once

#include <stddef.h>

#define BS_EDITOR_MODULE "blitsmith-editor.so"
#define BS_EDITOR_SYMBOL "bs_editor_functions"

typedef struct bs_editor bs_editor;

typedef struct {
    int (*next_byte)(void *context);   // that is typed; -1 at the end
    const char *(*word)(size_t index); // the first words of a line, for Tab; NULL past the last
    void *context;
} bs_editor_client;

typedef struct {
    bs_editor *(*open)(const char *prompt, const bs_editor_client *client);
    const char *(*read_line)(bs_editor *editor); // good until the next; NULL at the end
    void (*close)(bs_editor *editor);
} bs_editor_api;

extern const bs_editor_api bs_editor_functions;
