#include "debug/show.h"

#include "base/text.h"
#include "machines/describe.h"

#include <inttypes.h>

enum { MOST_ELEMENTS = 16, LONGEST_INSTRUCTION = 10, LONGEST_LINE = 200 };

static void show_number(int64_t value, int size, bs_buffer *out) {
    int64_t range = INT64_C(1) << 8 * size;
    bs_buffer_printf(out, "%" PRId64 " ($%0*" PRIX64, value, 2 * size,
                     (uint64_t)(value < 0 ? value & UINT32_MAX : value));
    if (size && value >= range / 2)
        bs_buffer_printf(out, ", %" PRId64, value - range);
    bs_buffer_printf(out, ")");
}

void bs_show_value(const bs_machine *machine, const bs_value_of *value, bs_buffer *out) {
    bool is_memory =
        value->kind == BS_MEMORY && value->value == bs_peek(machine, value->address, value->size);
    uint32_t count = is_memory ? value->extent / (uint32_t)value->size : 1;
    if (count <= 1) {
        show_number(value->value, is_memory || value->kind == BS_REGISTER ? value->size : 0, out);
        const bs_register *named =
            value->kind == BS_REGISTER ? &machine->type->registers[value->address] : NULL;
        if (named && named->flags) {
            bs_buffer_printf(out, " ");
            bs_add_flags(named, (uint32_t)value->value, out);
        }
        return;
    }
    for (uint32_t i = 0; i < BS_MIN(count, MOST_ELEMENTS); i++)
        bs_buffer_printf(out, "%s%u", i ? ", " : "{",
                         bs_peek(machine, value->address + i * (uint32_t)value->size, value->size));
    bs_buffer_printf(out, "%s}", count > MOST_ELEMENTS ? ", ..." : "");
}

// As in "$001004 (loop+2) at main.c:7".
static void show_place(const bs_machine *machine, uint32_t address, const bs_line *line, bs_buffer *out) {
    bs_add_place(machine, address, out);
    if (line)
        bs_buffer_printf(out, " at ");
    bs_add_source(machine, line, out);
}

static void show_watch(const bs_debugger *debugger, const bs_point *point, bs_buffer *out) {
    const bs_machine *machine = debugger->machine;
    uint32_t before = debugger->backwards ? point->value : point->old_value,
             after = debugger->backwards ? point->old_value : point->value;
    bs_buffer_printf(out, "Watchpoint %d: %s %s ", point->number, point->text,
                     debugger->backwards ? "is about to be" : "was");
    if (before == after)
        bs_buffer_printf(out, "%s",
                         point->kind == BS_WATCH_READ     ? "read"
                         : point->kind == BS_WATCH_ACCESS ? "used"
                                                          : "written");
    else
        bs_buffer_printf(out, "changed from %u to %u", before, after);
    bs_buffer_printf(out, " by ");
    show_place(machine, debugger->halt.accessor,
               bs_line_at(&machine->symbols.source, debugger->halt.accessor), out);
    bs_buffer_printf(out, ".");
}

void bs_show_reason(const bs_debugger *debugger, bs_buffer *out) {
    static const char *const sentences[BS_AT_FAULT + 1] = {
        [BS_AT_PAUSE] = "Paused.",
        [BS_AT_FOUND] = "Went back to just before the instruction that did it.",
        [BS_AT_NOT_FOUND] = "No instruction has done that, as far back as history goes.",
        [BS_AT_START_OF_HISTORY] = "This is the start of the program's history.",
        [BS_AT_END_OF_INPUT] = "The input, or --frames, is over.",
        [BS_AT_READ] = "The program waits for input. Give it a line with `type TEXT`, and continue.",
        [BS_AT_END] = "The program has ended.",
    };
    const bs_halt *halt = &debugger->halt;
    const bs_point *point = bs_find_point(debugger, halt->point);
    if (halt->reason == BS_AT_BREAKPOINT)
        bs_buffer_printf(out, "Breakpoint %d.", halt->point);
    else if (halt->reason == BS_AT_WATCHPOINT && point)
        show_watch(debugger, point, out);
    else if (halt->reason == BS_AT_FAULT)
        bs_buffer_printf(out, "Fault: %s%s", debugger->machine->fault,
                         strchr(debugger->machine->fault, '?') ? "" : ".");
    else if (sentences[halt->reason])
        bs_buffer_printf(out, "%s", sentences[halt->reason]);
}

void bs_show_halt(const bs_debugger *debugger, bs_buffer *out) {
    const bs_machine *machine = debugger->machine;
    const bs_line *line = debugger->halt.line;
    size_t before = out->size;
    bs_show_reason(debugger, out);
    if (out->size > before)
        bs_buffer_printf(out, "\n");
    uint32_t address = bs_level_address(debugger, 0);
    show_place(machine, address, line, out);
    bs_buffer_printf(out, ", frame %" PRIu64 "\n", machine->statistics.frames);
    bool has_source = line && bs_show_source(machine->symbols.source.files.at[line->file], line->line,
                                             line->line, line->line, out);
    bool by_instruction =
        debugger->motion == BS_STEP_INSTRUCTION || debugger->motion == BS_STEP_OVER_INSTRUCTION;
    if (!has_source || by_instruction)
        bs_show_code(machine, address, 1, out);
}

void bs_show_level(const bs_debugger *debugger, int level, bs_buffer *out) {
    const bs_calls *calls = &debugger->machine->calls;
    bs_buffer_printf(out, "#%-2d ", level);
    show_place(debugger->machine, bs_level_address(debugger, level), bs_level_line(debugger, level), out);
    bs_buffer_printf(out, "%s\n",
                     level && calls->at[calls->count - level].is_interrupt ? ", interrupted" : "");
}

void bs_show_point(const bs_debugger *debugger, const bs_point *point, bs_buffer *out) {
    const bs_machine *machine = debugger->machine;
    if (point->kind == BS_BREAK) {
        uint32_t address = point->addresses.at[0];
        bs_buffer_printf(out, "Breakpoint %d: ", point->number);
        show_place(machine, address,
                   point->line ? point->line : bs_line_at(&machine->symbols.source, address), out);
        if (point->addresses.count > 1)
            bs_buffer_printf(out, ", and %zu more places", point->addresses.count - 1);
    } else {
        bs_buffer_printf(out, "Watchpoint %d: %u byte%s at ", point->number, point->extent,
                         point->extent == 1 ? "" : "s");
        bs_add_place(machine, point->address, out);
    }
    if (point->condition)
        bs_buffer_printf(out, ", if %s", point->condition);
    if (point->hits)
        bs_buffer_printf(out, "; hit %" PRIu64 " times", point->hits);
    bs_buffer_printf(out, "%s\n", point->disabled ? "; disabled" : "");
}

bool bs_show_source(const char *path, int first, int last, int marked, bs_buffer *out) {
    bs_buffer text = {0};
    bs_diagnostics attempt = {0};
    const char *at = bs_is_file(path) && bs_read_text(path, &text, &attempt) ? bs_buffer_text(&text) : "";
    bool shown = false;
    for (int number = 1; *at && number <= last; number++) {
        size_t length = strcspn(at, "\n");
        if (number >= first) {
            bs_buffer_printf(out, "%s%4d\t", number == marked ? "=>" : "  ", number);
            for (size_t i = 0; i < BS_MIN(length, LONGEST_LINE); i++)
                bs_buffer_add(out, (unsigned char)at[i] < ' ' && at[i] != '\t' ? "?" : &at[i], 1);
            bs_buffer_printf(out, "\n");
            shown = true;
        }
        at += length + (at[length] != 0);
    }
    bs_buffer_free(&text);
    bs_diagnostics_free(&attempt);
    return shown;
}

void bs_show_code(const bs_machine *machine, uint32_t address, int count, bs_buffer *out) {
    for (; count > 0; count--) {
        char place[BS_PLACE_SIZE];
        bs_buffer_printf(out, "%s $", address == bs_program_counter(machine) ? "=>" : "  ");
        bs_add_address(machine, address, out);
        bs_buffer_printf(out, " %-20s ", bs_name_place(&machine->symbols, address, place));
        address += (uint32_t)machine->type->disassemble(machine, address, out);
        bs_buffer_printf(out, "\n");
    }
}

// Instructions differ in length, so code is read forwards from ever nearer places, until a reading fits.
uint32_t bs_code_before(const bs_machine *machine, uint32_t address, int count) {
    BS_VECTOR(uint32_t) starts = {0};
    bs_buffer text = {0};
    uint32_t found = address;
    uint32_t reach = BS_MIN(address, (uint32_t)count * LONGEST_INSTRUCTION + 4 * LONGEST_INSTRUCTION) & ~3u;
    for (uint32_t at = UINT32_MAX; reach && at != address && count > 0; reach--) {
        starts.count = 0;
        for (at = address - reach; address - at - 1 < reach; text.size = 0) {
            *BS_APPEND(starts) = at;
            at += (uint32_t)machine->type->disassemble(machine, at, &text);
        }
        if (at == address && starts.count)
            found = starts.at[starts.count - BS_MIN(starts.count, (size_t)count)];
    }
    free(starts.at);
    bs_buffer_free(&text);
    return found;
}
