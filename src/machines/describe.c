#include "machines/describe.h"

#include "base/tree.h"

#include <ctype.h>
#include <inttypes.h>

enum { MOST_CALLERS = 6, LINE_WIDTH = 48, LINE_BYTES = 16 };

void bs_add_address(const bs_machine *machine, uint32_t address, bs_buffer *out) {
    if (machine->type->has_banks)
        bs_buffer_printf(out, "%02X/%04X", address >> 16, address & 0xFFFF);
    else
        bs_buffer_printf(out, "%0*X", machine->type->address_digits, address);
}

// The last label of a cartridge does not name the RAM that lies beyond it.
static bool is_past_cartridge(const bs_machine *machine, uint32_t address) {
    enum { NEAR_BYTES = 0x1000 };
    const bs_machine_type *type = machine->type;
    const bs_label *label = bs_label_over(&machine->symbols, address, &(uint32_t){0});
    return label && address - label->address > NEAR_BYTES && !type->can_end &&
           type->starts_blank(machine, address) && !type->starts_blank(machine, label->address);
}

void bs_add_place(const bs_machine *machine, uint32_t address, bs_buffer *out) {
    char place[BS_PLACE_SIZE];
    bs_buffer_printf(out, "$");
    bs_add_address(machine, address, out);
    if (*bs_name_place(&machine->symbols, address, place) && !is_past_cartridge(machine, address))
        bs_buffer_printf(out, " (%s)", place);
}

bool bs_add_source(const bs_machine *machine, const bs_line *line, bs_buffer *out) {
    if (!line)
        return false;
    char *dot = bs_absolute_path("."), *here = bs_path_folder(dot);
    const char *path = machine->symbols.source.files.at[line->file], *within = bs_path_within(path, here);
    bs_buffer_printf(out, "%s:%d", within ? within : path, line->line);
    free(here);
    free(dot);
    return true;
}

void bs_add_origin(const bs_machine *machine, uint32_t address, bs_buffer *out) {
    if (!bs_add_source(machine, bs_line_at(&machine->symbols.source, address), out))
        bs_buffer_printf(out, "%s", machine->path);
}

void bs_add_registers(const bs_machine *machine, bs_buffer *out) {
    const bs_machine_type *type = machine->type;
    for (int i = 0; type->registers[i].name; i++)
        if (!type->registers[i].unlisted)
            bs_buffer_printf(out, "%s%s=%0*X", i ? " " : "", type->registers[i].name,
                             (type->registers[i].bits + 3) / 4, type->get_register(machine, i));
}

void bs_add_flags(const bs_register *status, uint32_t value, bs_buffer *out) {
    for (int i = 0; i < status->bits; i++)
        if (status->flags[i] != '-')
            bs_buffer_printf(out, "%c",
                             value >> (status->bits - 1 - i) & 1 ? status->flags[i]
                                                                 : tolower(status->flags[i]));
}

void bs_add_register_table(const bs_machine *machine, bs_buffer *out) {
    const bs_machine_type *type = machine->type;
    size_t line_began = out->size;
    for (int i = 0; type->registers[i].name; i++) {
        const bs_register *each = &type->registers[i];
        uint32_t value = type->get_register(machine, i);
        if (each->unlisted)
            continue;
        if (out->size - line_began >= LINE_WIDTH) {
            bs_buffer_printf(out, "\n");
            line_began = out->size;
        }
        bs_buffer_printf(out, "%s%s=%0*X", out->size > line_began ? "  " : "", each->name,
                         (each->bits + 3) / 4, value);
        if (each->flags) {
            bs_buffer_printf(out, " ");
            bs_add_flags(each, value, out);
        }
    }
    bs_buffer_printf(out, "\n%s=", type->registers[type->program_counter].name);
    bs_add_place(machine, bs_program_counter(machine), out);
    bs_buffer_printf(out, "\n");
}

void bs_add_memory(const bs_machine *machine, uint32_t address, int size, uint32_t count, bs_buffer *out) {
    while (count) {
        uint32_t in_line = BS_MIN(count, (uint32_t)(LINE_BYTES / size));
        bs_add_place(machine, address, out);
        bs_buffer_printf(out, ":");
        for (uint32_t i = 0; i < in_line; i++)
            bs_buffer_printf(out, " %0*X", 2 * size, bs_peek(machine, address + i * (uint32_t)size, size));
        for (uint32_t i = 0; i < in_line && size == 1; i++) {
            uint32_t byte = bs_peek(machine, address + i, 1);
            bs_buffer_printf(out, "%s%c", i ? "" : "  ", byte >= ' ' && byte <= '~' ? (char)byte : '.');
        }
        bs_buffer_printf(out, "\n");
        address += LINE_BYTES;
        count -= in_line;
    }
}

// By its symbol alone, if it has one.
static void add_caller(const bs_machine *machine, uint32_t address, bs_buffer *out) {
    char place[BS_PLACE_SIZE];
    if (*bs_name_place(&machine->symbols, address, place))
        bs_buffer_printf(out, "%s", place);
    else
        bs_add_place(machine, address, out);
    const bs_line_table *source = &machine->symbols.source;
    const bs_line *line = bs_line_at(source, address);
    if (line)
        bs_buffer_printf(out, " (%s:%d)", bs_path_name(source->files.at[line->file]), line->line);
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
    bs_add_origin(machine, machine->instruction, &message);
    bs_buffer_printf(&message, ": stopped at ");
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
    bs_add_origin(machine, machine->instruction, &message);
    bs_buffer_printf(&message, ": the game seems to be stuck at ");
    bs_add_place(machine, machine->instruction, &message);
    bs_buffer_printf(&message, ": %s for %.1f seconds.",
                     machine->meter.loading ? "it has been loading" : "its loop has not come round", seconds);
    bs_add_callers(machine, &message);
    return (char *)message.data;
}
