// The calls that have not returned yet, for fault reports and the debugger.
//
// The guest's own stack is no guide: compiled sprites point it at the screen. So each machine notes its calls
// and returns here. A call that never returns is dropped when another call uses its place on the stack.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { BS_MOST_CALLS = 256 };

typedef struct {
    uint32_t from; // the calling instruction, or the one that an interrupt came before
    uint32_t to, returns_to;
    uint32_t stack; // the stack pointer before the call, and again after its return
    bool is_interrupt;
} bs_call;

typedef struct {
    int count;
    int forgotten; // the outermost, once there were too many
    bool strayed;  // the latest return ended no call
    uint32_t strayed_to, strayed_stack;
    bs_call at[BS_MOST_CALLS]; // the outermost first
} bs_calls;

void bs_note_call(bs_calls *calls, bs_call call);

// After an instruction that returns, with the registers as it left them. False if no call ends there: the
// instruction served as a jump, or the stack is out of balance.
bool bs_note_return(bs_calls *calls, uint32_t to, uint32_t stack);

// The same for a processor on which any jump may be a return.
void bs_note_jump(bs_calls *calls, uint32_t to, uint32_t stack);
