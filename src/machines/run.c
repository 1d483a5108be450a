// The one loop that runs every machine. With no hook set, a machine runs its whole frame in one call.
#include "machines/describe.h"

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
            machine->breakpoint(machine->breakpoint_context, bs_program_counter(machine)))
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
