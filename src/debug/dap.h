// The Debug Adapter Protocol, for editors. JSON in and JSON out: it has no transport, thread or window.
// docs/debug.md lists what `launch` takes.
#pragma once

#include "debug/commands.h"

#include <jansson.h>

typedef struct {
    // For the caller to set. `send` is given each message as JSON, with no heading.
    void (*send)(void *context, const char *message);
    // Called once a program is loaded that has not asked to be headless. False makes it so. May be NULL.
    bool (*open_window)(void *context, bs_debugger *debugger);
    void *context;
    bs_file_log *files; // serves files from memory, or NULL

    bs_debugger
        *debugger; // once launched. While it is moving, the caller calls bs_go_on, and then bs_dap_report
    bool is_over;  // the client has disconnected

    // The rest is private.
    bs_commands commands;
    json_t *early; // requests that came before the launch, and need it
    int sent;
    int first_line;
    bool tried_launch, stops_on_entry, stops_on_exit, is_configured, awaits_halt;
    bs_strings sources; // with breakpoints; the group of each is its place here
} bs_dap;

// One message, whatever it holds. A broken one is answered with an error.
void bs_dap_receive(bs_dap *dap, const char *text, size_t size);

// Sends the guest's output and warnings, and the end of a motion.
void bs_dap_report(bs_dap *dap);

// Tells the client that the program is gone, as when its window is closed.
void bs_dap_terminate(bs_dap *dap);
void bs_dap_free(bs_dap *dap);

// For a stream: takes each whole "Content-Length" message out of the buffer. False if it holds something
// else.
bool bs_dap_receive_stream(bs_dap *dap, bs_buffer *received);

// ---- Between the files of the adapter ----

typedef struct {
    bs_dap *dap;
    bs_debugger *debugger;
    const json_t *arguments;
    json_t *body; // of the response, to be filled
    bs_diagnostics *diagnostics;
} bs_dap_request;

// Each gives "" or 0 for what is absent or of another type.
const char *bs_dap_text(const json_t *object, const char *key);
int64_t bs_dap_number(const json_t *object, const char *key);

// Newly allocated: as an expression, the variable that the arguments "name" and "variablesReference" mean.
char *bs_dap_place_of(const bs_dap_request *asked);

// Requests about a stopped program. Each is false on failure.
bool bs_dap_stack_trace(bs_dap_request *asked);
bool bs_dap_scopes(bs_dap_request *asked);
bool bs_dap_variables(bs_dap_request *asked);
bool bs_dap_set_variable(bs_dap_request *asked);
bool bs_dap_evaluate(bs_dap_request *asked);
bool bs_dap_read_memory(bs_dap_request *asked);
bool bs_dap_disassemble(bs_dap_request *asked);
