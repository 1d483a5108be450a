// A debugger's streams. Node's are served by its main thread, which cannot wait, so they are polled.
#include "base/channel.h"
#include "ask.h"
#include "base/system.h"

#define POLL_SECONDS 0.002

enum { STANDARD_INPUT = 0, STANDARD_OUTPUT = 1 };

bs_channel bs_standard_channel(void) {
    return (bs_channel){.in = STANDARD_INPUT, .out = STANDARD_OUTPUT};
}

// Sleeps a moment, unless the time is up.
static bool may_wait(double until) {
    bool early = bs_seconds() < until;
    if (early)
        bs_sleep(POLL_SECONDS);
    return early;
}

bool bs_listen(int *port, bs_channel *listener, bs_diagnostics *diagnostics) {
    int number = (int)bs_js_number(bs_js(MAIN_THREAD, "listen", "[i]", *port));
    json_t *found = NULL;
    while (number >= 0 && json_is_null(found = bs_js(MAIN_THREAD, "portOf", "[i]", number)))
        bs_sleep(POLL_SECONDS);
    if (!found)
        return bs_bad_input(diagnostics, "cannot listen on port %d: %s. Name another, or 0 for any.", *port,
                            bs_js_complaint());
    *port = (int)bs_js_number(found);
    *listener = (bs_channel){.in = number, .out = number};
    return true;
}

bool bs_accept(bs_channel listener, double seconds, bs_channel *accepted) {
    double until = bs_seconds() + seconds;
    int number;
    do
        number = (int)bs_js_number(bs_js(MAIN_THREAD, "accept", "[i]", listener.in));
    while (number < 0 && may_wait(until));
    if (number >= 0)
        *accepted = (bs_channel){.in = number, .out = number};
    return number >= 0;
}

void bs_close_channel(bs_channel channel) {
    json_decref(bs_js(MAIN_THREAD, "closeChannel", "[i]", channel.in));
}

int bs_receive(bs_channel channel, void *bytes, int most, double seconds) {
    double until = bs_seconds() + seconds;
    int count;
    do
        count = (int)bs_js_number(
            bs_js(MAIN_THREAD, "receive", "[io]", channel.in, bs_js_bytes(bytes, (size_t)most)));
    while (!count && may_wait(until));
    return count;
}

bool bs_send(bs_channel channel, const void *bytes, size_t size) {
    if (channel.in == STANDARD_INPUT)
        return fwrite(bytes, 1, size, stdout) == size && fflush(stdout) == 0;
    return bs_js_succeeded(bs_js(MAIN_THREAD, "send", "[io]", channel.out, bs_js_bytes(bytes, size)));
}

void bs_catch_signals(void) {
    json_decref(bs_js(MAIN_THREAD, "catchSignals", "[]"));
}

bool bs_take_interrupt(void) {
    return bs_js_succeeded(bs_js(MAIN_THREAD, "takeInterrupt", "[]"));
}
