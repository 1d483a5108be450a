// What a guest did wrong: faults, which end its run, and warnings, which do not.
#include "base/text.h"
#include "machines/describe.h"

#include <stdio.h>

enum { MOST_WARNINGS = 20 };

void bs_vfault(bs_machine *machine, const char *format, va_list arguments) {
    if (bs_has_faulted(machine))
        return;
    machine->fault_status = BS_BAD_INPUT;
    vsnprintf(machine->fault, sizeof machine->fault, format, arguments);
}

void bs_fault(bs_machine *machine, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bs_vfault(machine, format, arguments);
    va_end(arguments);
}

void bs_warn_once(bs_machine *machine, const char *format, ...) {
    if (!machine->diagnostics || machine->warned.count > MOST_WARNINGS)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *message = bs_vformat(format, arguments);
    va_end(arguments);
    if (!bs_has_string(&machine->warned, message)) {
        bs_strings_add(&machine->warned, "%s", message);
        bs_warn(machine->diagnostics, "%s: %s.", machine->path,
                machine->warned.count > MOST_WARNINGS ? "further warnings are left out" : message);
    }
    free(message);
}

void bs_warn_here(bs_machine *machine, const char *format, ...) {
    BS_EACH(const uint32_t, place, machine->warned_places)
        if (*place == machine->instruction)
            return;
    if (machine->warned_places.count == MOST_WARNINGS)
        bs_warn_once(machine, "further warnings are left out");
    if (!machine->diagnostics || machine->warned_places.count == MOST_WARNINGS)
        return;
    *BS_APPEND(machine->warned_places) = machine->instruction;
    va_list arguments;
    va_start(arguments, format);
    char *what = bs_vformat(format, arguments);
    va_end(arguments);
    bs_buffer message = {0};
    bs_add_origin(machine, machine->instruction, &message);
    bs_buffer_printf(&message, ": at ");
    bs_add_place(machine, machine->instruction, &message);
    bs_buffer_printf(&message, ", %s.", what);
    bs_add_callers(machine, &message);
    bs_warn(machine->diagnostics, "%s", bs_buffer_text(&message));
    bs_buffer_free(&message);
    free(what);
}

static void add_likely_cause(const bs_calls *calls, uint32_t to, bool returned, bs_buffer *out) {
    enum { NULL_REACH = 0x100, NEAR_BYTES = 1024 };
    int64_t left = calls->count ? (int64_t)calls->at[calls->count - 1].stack - calls->strayed_stack : 0;
    if (!returned)
        bs_buffer_printf(out, "%s",
                         to < NULL_REACH
                             ? "Is it a call through a null pointer?"
                             : "Has a pointer to code, or a saved return address, been overwritten?");
    else if (!calls->count)
        bs_buffer_printf(out,
                         "No call is under way: was the routine jumped to, or run into, and not called?");
    else if (left > 0 && left < NEAR_BYTES)
        bs_buffer_printf(out, "The routine left %d bytes on the stack: does a push lack its pop?", (int)left);
    else if (left < 0 && left > -NEAR_BYTES)
        bs_buffer_printf(out, "The routine took %d bytes too many off the stack: does a pop lack its push?",
                         (int)-left);
    else
        bs_buffer_printf(out, "Has the stack pointer been changed, and not put back?");
}

void bs_fault_in_jump(bs_machine *machine, uint32_t to, const char *where) {
    bs_calls *calls = &machine->calls;
    bool returned = calls->strayed && calls->strayed_to == to;
    // A call that led nowhere is not its own caller.
    if (calls->count && calls->at[calls->count - 1].to == to &&
        calls->at[calls->count - 1].from == machine->instruction)
        calls->count--;
    bs_buffer message = {0};
    bs_buffer_printf(&message, "it %s to $", returned ? "returns" : "jumps");
    bs_add_address(machine, to, &message);
    bs_buffer_printf(&message, ", %s. ", where);
    add_likely_cause(calls, to, returned, &message);
    bs_fault(machine, "%s", bs_buffer_text(&message));
    bs_buffer_free(&message);
}
