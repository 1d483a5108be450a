// Two-way streams of bytes that are never waited on for longer than is wanted: standard input and output, or
// a connection from this computer. And the user's Ctrl-C.
#pragma once

#include "base/diagnostics.h"

typedef struct {
    int in, out;
} bs_channel;

bs_channel bs_standard_channel(void);

// On the loopback address only. A port of 0 is replaced by a free one. Only bs_accept takes the result.
bool bs_listen(int *port, bs_channel *listener, bs_diagnostics *diagnostics);
bool bs_accept(bs_channel listener, double seconds, bs_channel *accepted);
void bs_close_channel(bs_channel channel);

// Gives how many bytes came within that time, or -1 once the other end has gone.
int bs_receive(bs_channel channel, void *bytes, int most, double seconds);
bool bs_send(bs_channel channel, const void *bytes, size_t size);

// For a program, and not for a user of the library. From then on Ctrl-C is only noted, and writing to a
// reader that has gone only fails.
void bs_catch_signals(void);
bool bs_take_interrupt(void);
