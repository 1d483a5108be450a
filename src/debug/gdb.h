// gdb's remote serial protocol, as its manual's appendix gives it. Bytes in and bytes out: it has no socket.
#pragma once

#include "debug/debugger.h"

typedef struct {
    bs_debugger *debugger;
    bs_buffer received; // for the caller to add to
    bs_buffer answer;   // for the caller to send and empty
    bool is_over;       // gdb has left

    bs_buffer last_packet;
    bs_strings registers;
    bool awaits_halt, omits_acknowledgements;
} bs_gdb;

// False if gdb does not know the machine's processor.
bool bs_open_gdb(bs_gdb *server, bs_debugger *debugger, bs_diagnostics *diagnostics);
void bs_close_gdb(bs_gdb *server);

// Answers what has been received, and reports a motion that has stopped. The caller moves the debugger.
void bs_serve_gdb(bs_gdb *server);
