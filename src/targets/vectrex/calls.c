// gcc6809 passes the first byte in B, and the others on the stack, a byte each. CMOC passes all on the stack,
// a word each. Both push from right to left, and expect U and Y to be kept.
#include "targets/vectrex/calls.h"

#include "base/text.h"
#include "targets/vectrex/syntax.h"

#include <ctype.h>

vx_functions bs_vx_list_functions(const vx_build *build, bool with_runtime) {
    static const vx_function runtime[] = {
        {.owner = "blit", .ending = "_begin", .routine = "blit_begin"},
        {.owner = "blit", .ending = "_end", .routine = "blit_end"},
        {.owner = "blit", .ending = "_sweep", .routine = "blit_sweep"},
        {.owner = "blit", .ending = "_brightness", .routine = "blit_brightness", .takes_level = true},
    };
    const vx_options *options = &build->options;
    vx_functions functions = {0};
    if (options->calling == VX_FROM_ASSEMBLY)
        return functions;
    for (size_t i = 0; with_runtime && i < BS_COUNT(runtime); i++)
        *BS_APPEND(functions) = runtime[i];
    BS_EACH(const vx_routine, routine, build->routines) {
        const bs_drawing *drawing = routine->drawing;
        if (routine->frame)
            continue;
        if (options->moved)
            *BS_APPEND(functions) = (vx_function){
                .owner = drawing->name, .ending = "_move", .routine = "blit_move", .takes_place = true};
        *BS_APPEND(functions) = (vx_function){.owner = drawing->name,
                                              .ending = "_draw",
                                              .routine = routine->name,
                                              .takes_place = options->kind == VX_SPRITE,
                                              .takes_frame = drawing->frames.count > 1};
    }
    return functions;
}

static void load_argument(const vx_build *build, char reg, int index, const char *name, vx_code *code) {
    enum { FIRST_STACKED = 6 }; // above Y, U and the return address
    if (build->options.calling == VX_FROM_CMOC)
        bs_vx_op(code, 5, 2, "ld%c %d,s %s", reg, FIRST_STACKED + 2 * index + 1, name);
    else if (index)
        bs_vx_op(code, 5, 2, "ld%c %d,s %s", reg, FIRST_STACKED + index - 1, name);
    else if (reg == 'a')
        bs_vx_op(code, 6, 2, "tfr b,a %s", name);
}

void bs_vx_write_function(const vx_build *build, const vx_function *function, vx_code *code) {
    bs_vx_label(code, "_%s%s", function->owner, function->ending);
    bs_vx_op(code, 9, 2, "pshs y,u");
    if (function->takes_place)
        load_argument(build, 'a', 0, "y", code);
    if (function->takes_frame) {
        load_argument(build, 'b', function->takes_place ? 2 : 0, "frame", code);
        bs_vx_op(code, 3, 3, "ldx #%s_table", function->owner);
        bs_vx_op(code, 3, 1, "abx");
        bs_vx_op(code, 3, 1, "abx");
    }
    if (function->takes_place || function->takes_level)
        load_argument(build, 'b', function->takes_place, function->takes_place ? "x" : "level", code);
    if (function->takes_frame)
        bs_vx_op(code, 10, 2, "jsr [,x]");
    else
        bs_vx_op(code, VX_JSR, 3, "jsr >%s", function->routine);
    bs_vx_op(code, 11, 2, "puls y,u,pc");
}

// ---- The header ----

static void add_upper(bs_buffer *header, const char *name) {
    for (; *name; name++)
        bs_buffer_add_le(header, (uint32_t)toupper((unsigned char)*name), 1);
}

static void declare(const vx_function *function, bs_buffer *header) {
    const char *place = function->takes_place ? "signed char y, signed char x" : "";
    const char *last = function->takes_frame   ? "unsigned char frame"
                       : function->takes_level ? "unsigned char level"
                                               : "";
    bs_buffer_printf(header, "void %s%s(%s%s%s);\n", function->owner, function->ending,
                     *place || *last ? place : "void", *place && *last ? ", " : "", last);
}

// What the text defines as plain numbers, and the tables of coordinates.
static void declare_data(const vx_build *build, bs_buffer *header) {
    vx_lines lines = bs_vx_split_lines(bs_buffer_text(&build->text.text));
    BS_EACH(const vx_line, line, lines) {
        if (bs_vx_is_constant(line) && !bs_starts_with(line->label, "blit_")) {
            bs_buffer_printf(header, "#define ");
            add_upper(header, line->label);
            bs_buffer_printf(header, " (%s)\n", line->operand);
        }
    }
    bs_vx_lines_free(&lines);
    lines = bs_vx_split_lines(bs_buffer_text(&build->tables.text));
    for (size_t i = 0; i < lines.count; i++) {
        bool holds_addresses = i + 1 < lines.count && strcmp(lines.at[i + 1].operation, "fdb") == 0;
        if (*lines.at[i].label && !*lines.at[i].operation && *lines.at[i].label != '_')
            bs_buffer_printf(header, "extern const signed char %s%s[];\n", holds_addresses ? "*const " : "",
                             lines.at[i].label);
    }
    bs_vx_lines_free(&lines);
}

void bs_vx_write_header(const vx_build *build, bs_buffer *header) {
    bs_buffer guard = {0};
    add_upper(&guard, build->art.drawings.at->name);
    bs_buffer_printf(
        header,
        "/* Made by Blitsmith for the Vectrex, to be called from %s.\n"
        "   Call blit_begin first, and blit_end before the BIOS draws again. Keep interrupts off.\n"
        "   A place is from -127 to 127, with y upwards. */\n"
        "#ifndef BLIT_%s_H\n#define BLIT_%s_H\n\n",
        build->options.calling == VX_FROM_CMOC ? "CMOC" : "gcc6809", bs_buffer_text(&guard),
        bs_buffer_text(&guard));
    vx_functions functions = bs_vx_list_functions(build, build->options.runtime);
    BS_EACH(const vx_function, function, functions)
        declare(function, header);
    bs_buffer_printf(header, "\n");
    declare_data(build, header);
    bs_buffer_printf(header, "\n#endif\n");
    free(functions.at);
    bs_buffer_free(&guard);
}
