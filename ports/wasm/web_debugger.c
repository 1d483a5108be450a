// The debugger for a page or an editor, in the Debug Adapter Protocol. As with the player, the caller keeps
// the time.
#include "ask.h"
#include "base/system.h"
#include "debug/dap.h"
#include "player/sound_feed.h"
#include "web.h"

#define LONGEST_CALL 0.05 // seconds, so that a request to pause is soon heard

static struct {
    bs_dap dap;
    bs_sound_feed feed;
    bs_buffer sound;  // of the latest call
    json_t *messages; // likewise
} adapter;

static void keep_message(void *context, const char *message) {
    (void)context;
    json_array_append_new(adapter.messages, json_loads(message, JSON_ALLOW_NUL, NULL));
}

// The caller shows the screen, so the guest reads its keyboard.
static bool has_window(void *context, bs_debugger *debugger) {
    (void)context;
    (void)debugger;
    return true;
}

static void start_afresh(void) {
    bs_dap_free(&adapter.dap);
    bs_buffer_free(&adapter.sound);
    free(adapter.feed.out.at);
    memset(&adapter, 0, sizeof adapter);
    adapter.dap = (bs_dap){.send = keep_message, .open_window = has_window};
}

static bool is_moving(void) {
    return adapter.dap.debugger && adapter.dap.debugger->is_moving;
}

// {request} gives {messages, isMoving}. An "initialize" ends the session before it.
static json_t *debug_request(const json_t *arguments, bs_diagnostics *diagnostics) {
    (void)diagnostics;
    const json_t *request = json_object_get(arguments, "request");
    if (!adapter.dap.send || strcmp(bs_dap_text(request, "command"), "initialize") == 0)
        start_afresh();
    adapter.messages = json_array();
    char *text = json_dumps(request, JSON_COMPACT);
    bs_dap_receive(&adapter.dap, text ? text : "", text ? strlen(text) : 0);
    free(text);
    return json_pack("{so sb}", "messages", adapter.messages, "isMoving", is_moving());
}

// Gives the guest's seconds that were played, which are none if it stopped or is searching its past.
static double go_on(bs_input input, size_t queued) {
    bs_debugger *debugger = adapter.dap.debugger;
    const bs_machine *machine = debugger->machine;
    if (!bs_go_on(debugger, &input) || debugger->backwards)
        return 0;
    bs_feed_sound(&adapter.feed, machine->sound.at, machine->sound.count, queued);
    if (adapter.feed.out.count)
        bs_buffer_add(&adapter.sound, adapter.feed.out.at, adapter.feed.out.count * sizeof(int16_t));
    return machine->seconds;
}

static json_t *picture_of(bs_debugger *debugger) {
    if (debugger->is_moving)
        return debugger->backwards ? NULL : bs_web_picture(&debugger->machine->screen, true);
    bs_picture present = bs_present_screen(debugger->machine);
    json_t *picture = bs_web_picture(&present, true);
    bs_picture_free(&present);
    return picture;
}

// As advanceRun. Call it while `isMoving`, and at any other time for the picture; there is none on the way
// back.
static json_t *debug_advance(const json_t *arguments, bs_diagnostics *diagnostics) {
    bs_debugger *debugger = adapter.dap.debugger;
    if (!debugger) {
        bs_report(diagnostics, BS_BAD_USAGE, "no program has been launched.");
        return NULL;
    }
    const bs_input input = bs_web_input(json_object_get(arguments, "input"));
    const json_t *queued = json_object_get(arguments, "queued");
    double wanted = json_number_value(json_object_get(arguments, "seconds"));
    double deadline = bs_seconds() + LONGEST_CALL;
    double seconds = 0;
    adapter.messages = json_array();
    adapter.sound.size = 0;
    while (debugger->is_moving) {
        size_t samples = (size_t)json_integer_value(queued) + adapter.sound.size / sizeof(int16_t);
        seconds += go_on(input, json_is_integer(queued) ? samples : SIZE_MAX);
        bs_dap_report(&adapter.dap);
        if ((seconds > 0 && seconds >= wanted) || bs_seconds() > deadline)
            break;
    }
    const bs_machine *machine = debugger->machine;
    return json_pack("{so so* so sf sI sb ss sb}", "messages", adapter.messages, "picture",
                     picture_of(debugger), "sound", bs_js_bytes(adapter.sound.data, adapter.sound.size),
                     "seconds", seconds, "frames", (json_int_t)machine->statistics.frames, "isMoving",
                     is_moving(), "machine", machine->type->name, "hasMouse", machine->type->has_mouse);
}

const bs_web_function bs_web_debugger_functions[] = {
    {"debugRequest", debug_request},
    {"debugAdvance", debug_advance},
    {0},
};
