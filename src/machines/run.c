// The one loop that runs every machine. With no hook set, a machine runs its whole frame in one call.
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

static void trace(const bs_machine *machine) {
    bs_buffer line = {0};
    bs_add_trace_line(machine, &line);
    machine->trace(machine->trace_context, bs_buffer_text(&line));
    bs_buffer_free(&line);
}

static bs_stop run_with_hooks(bs_machine *machine, uint64_t until, bool resuming) {
    const bs_machine_type *type = machine->type;
    for (bool more = type->run(machine, machine->instructions); more;
         more = type->run(machine, machine->instructions + 1)) {
        if (machine->watchpoint_hit) {
            machine->watchpoint_hit = false;
            return BS_STOP_WATCHPOINT;
        }
        if (machine->instructions >= until)
            return BS_STOP_STEP;
        if (machine->breakpoint && !resuming &&
            machine->breakpoint(machine->debug_context, bs_program_counter(machine)))
            return BS_STOP_BREAKPOINT;
        resuming = false;
        if (machine->trace)
            trace(machine);
    }
    return BS_STOP_FRAME;
}

static void begin_frame(bs_machine *machine, const bs_input *input) {
    machine->in_frame = true;
    machine->sound.count = 0;
    if (!machine->unfinished)
        machine->frame_began = machine->type->clock(machine);
    machine->type->begin_frame(machine, input);
}

static bs_stop end_frame(bs_machine *machine) {
    machine->in_frame = false;
    machine->type->end_frame(machine);
    if (machine->unfinished)
        machine->loading = true;
    else
        bs_meter_end_frame(machine);
    if (bs_has_faulted(machine))
        bs_report_fault(machine, machine->diagnostics);
    machine->statistics.frames += !machine->unfinished;
    return bs_has_faulted(machine) ? BS_STOP_FAULT : machine->ended ? BS_STOP_END : BS_STOP_FRAME;
}

bs_stop bs_run(bs_machine *machine, const bs_input *input, uint64_t until, bs_diagnostics *diagnostics) {
    if (bs_has_faulted(machine)) {
        bs_report_fault(machine, diagnostics);
        return BS_STOP_FAULT;
    }
    machine->diagnostics = diagnostics;
    bool resuming = machine->in_frame;
    if (!resuming)
        begin_frame(machine, input);
    bs_stop stop;
    if (machine->trace || machine->breakpoint || machine->watchpoint)
        stop = run_with_hooks(machine, until, resuming);
    else
        stop = machine->type->run(machine, until) ? BS_STOP_STEP : BS_STOP_FRAME;
    if (stop == BS_STOP_FRAME)
        stop = end_frame(machine);
    machine->diagnostics = NULL;
    return stop;
}

bool bs_run_frame(bs_machine *machine, const bs_input *input, bs_diagnostics *diagnostics) {
    return bs_run(machine, input, UINT64_MAX, diagnostics) != BS_STOP_FAULT;
}
