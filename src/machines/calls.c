#include "machines/calls.h"

#include <string.h>

static void keep_only(bs_calls *calls, int count) {
    calls->count = count;
    calls->strayed = false;
    if (!count)
        calls->forgotten = 0;
}

void bs_note_call(bs_calls *calls, bs_call call) {
    for (int i = calls->count - 1; i >= 0 && calls->at[i].stack <= call.stack; i--)
        if (calls->at[i].stack == call.stack)
            keep_only(calls, i);
    if (calls->count == BS_MOST_CALLS) {
        calls->count /= 2;
        calls->forgotten += calls->count;
        memcpy(calls->at, calls->at + calls->count, sizeof calls->at / 2);
    }
    calls->at[calls->count++] = call;
}

// A routine may return past data that follows its call, or take its arguments off the stack, so either the
// address or the stack is enough to know its call by.
bool bs_note_return(bs_calls *calls, uint32_t to, uint32_t stack) {
    for (int i = calls->count - 1; i >= 0; i--)
        if (calls->at[i].returns_to == to || calls->at[i].stack == stack) {
            keep_only(calls, i);
            return true;
        }
    calls->strayed = true;
    calls->strayed_to = to;
    calls->strayed_stack = stack;
    return false;
}

void bs_note_jump(bs_calls *calls, uint32_t to, uint32_t stack) {
    for (int i = calls->count - 1; i >= 0 && calls->at[i].stack <= stack; i--)
        if (calls->at[i].returns_to == to && calls->at[i].stack == stack)
            keep_only(calls, i);
}
