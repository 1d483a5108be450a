#include "machines/describe.h"

#include <inttypes.h>

enum { MOST_CALLERS = 6 };

void bs_add_address(const bs_machine *machine, uint32_t address, bs_buffer *out) {
    if (machine->type->has_banks)
        bs_buffer_printf(out, "%02X/%04X", address >> 16, address & 0xFFFF);
    else
        bs_buffer_printf(out, "%0*X", machine->type->address_digits, address);
}

void bs_add_place(const bs_machine *machine, uint32_t address, bs_buffer *out) {
    char place[BS_PLACE_SIZE];
    bs_buffer_printf(out, "$");
    bs_add_address(machine, address, out);
    if (*bs_name_place(&machine->symbols, address, place))
        bs_buffer_printf(out, " (%s)", place);
}

void bs_add_registers(const bs_machine *machine, bs_buffer *out) {
    const bs_machine_type *type = machine->type;
    for (int i = 0; type->registers[i].name; i++)
        if (!type->registers[i].unlisted)
            bs_buffer_printf(out, "%s%s=%0*X", i ? " " : "", type->registers[i].name,
                             (type->registers[i].bits + 3) / 4, type->get_register(machine, i));
}

// By its symbol alone, if it has one.
static void add_caller(const bs_machine *machine, uint32_t address, bs_buffer *out) {
    char place[BS_PLACE_SIZE];
    if (*bs_name_place(&machine->symbols, address, place))
        bs_buffer_printf(out, "%s", place);
    else
        bs_add_place(machine, address, out);
}

void bs_add_callers(const bs_machine *machine, bs_buffer *out) {
    const bs_calls *calls = &machine->calls;
    int shown = BS_MIN(calls->count, MOST_CALLERS);
    for (int i = 0; i < shown; i++) {
        const bs_call *call = &calls->at[calls->count - 1 - i];
        bs_buffer_printf(out, "%s from %s", i ? "," : " Called",
                         call->is_interrupt ? "an interrupt at " : "");
        add_caller(machine, call->from, out);
    }
    if (calls->count > shown)
        bs_buffer_printf(out, ", and %d more", calls->count + calls->forgotten - shown);
    if (shown)
        bs_buffer_printf(out, ".");
}

void bs_add_trace_line(const bs_machine *machine, bs_buffer *out) {
    const bs_machine_type *type = machine->type;
    uint32_t address = bs_program_counter(machine);
    char place[BS_PLACE_SIZE];
    bs_buffer instruction = {0};
    type->disassemble(machine, address, &instruction);
    if (type->trace_widths.time)
        bs_buffer_printf(out, "%*.0f ", type->trace_widths.time,
                         (double)(type->clock(machine) - machine->frame_began) * machine->meter.work_a_tick);
    bs_add_address(machine, address, out);
    bs_buffer_printf(out, " %-*s %-*s ", type->trace_widths.place,
                     bs_name_place(&machine->symbols, address, place), type->trace_widths.instruction,
                     bs_buffer_text(&instruction));
    bs_add_registers(machine, out);
    bs_buffer_free(&instruction);
}

void bs_report_fault(const bs_machine *machine, bs_diagnostics *diagnostics) {
    bs_buffer message = {0};
    bs_buffer_printf(&message, "%s: stopped at ", machine->path);
    bs_add_place(machine, machine->instruction, &message);
    if (machine->type->can_end)
        bs_buffer_printf(&message, " after %" PRIu64 " instructions", machine->instructions);
    else
        bs_buffer_printf(&message, " in frame %" PRIu64, machine->statistics.frames);
    bs_buffer_printf(&message, ": %s%s", machine->fault,
                     machine->fault[strlen(machine->fault) - 1] == '?' ? "" : ".");
    bs_add_callers(machine, &message);
    bs_buffer_printf(&message, " ");
    bs_add_registers(machine, &message);
    bs_report(diagnostics, machine->fault_status, "%s", bs_buffer_text(&message));
    bs_buffer_free(&message);
}

char *bs_describe_hang(const bs_machine *machine) {
    double seconds = bs_seconds_stuck(machine);
    if (seconds <= 0)
        return NULL;
    bs_buffer message = {0};
    bs_buffer_printf(&message, "%s: the game seems to be stuck at ", machine->path);
    bs_add_place(machine, machine->instruction, &message);
    bs_buffer_printf(&message, ": %s for %.1f seconds.",
                     machine->meter.loading ? "it has been loading" : "its loop has not come round", seconds);
    bs_add_callers(machine, &message);
    return (char *)message.data;
}
