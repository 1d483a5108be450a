// Puts the routines together with their constants, tables, palette and runtime.
#include "targets/iigs/runtime.h"

enum { RAM_END = IIGS_MOST_BANKS * IIGS_BANK, ROOM_FOR_THE_REST = 1024, ROOM_FOR_A_FONT = 768 };

// Twins are further labels on the code of the routine that they copy.
static void add_routines(iigs_build *build) {
    bs_w65_code *labelled = bs_alloc(build->routines.count, sizeof *labelled);
    BS_EACH(const iigs_routine, routine, build->routines) {
        bs_w65_code *code = &labelled[(routine->twin ? routine->twin : routine) - build->routines.at];
        if (!routine->twin)
            bs_w65_note(code, "%s, frame %d: %s at an %s x", bs_path_name(routine->sprite->source),
                        bs_iigs_frame_number(routine), bs_iigs_kind(routine->action, routine->style),
                        routine->phase ? "odd" : "even");
        bs_w65_label(code, W65_LINE_EXPORT, routine->name);
    }
    BS_EACH(iigs_routine, routine, build->routines) {
        bs_w65_code *code = &labelled[routine - build->routines.at];
        if (routine->twin)
            continue;
        bs_w65_append(code, &routine->code, 0, routine->code.lines.count);
        bs_w65_free(&routine->code);
        bs_w65_add_piece(&build->program, code);
    }
    free(labelled);
}

// A frame as wide as the screen has one phase only, which then stands in for the other.
static void add_table(iigs_build *build, const iigs_routine *first, const iigs_routine *end, bool far) {
    const char *name = bs_strings_add(&build->strings, "%s_%s", first->sprite->name,
                                      bs_iigs_kind(first->action, first->style));
    bs_w65_code code = {0}, jumps = {0};
    bs_w65_write(&code, "; Jumps to the routine of a frame%s.\n%s_any::\n%s jmp (%s_table,x)\n%s_table::",
                 build->options.phases == 2 ? " and phase" : "", name,
                 build->options.mr_sprite ? "asl\n tax\n" : "", name, name);
    for (const iigs_routine *routine = first; routine < end; routine++) {
        if (routine->action != first->action || routine->style != first->style)
            continue;
        const char *target = far ? bs_strings_add(&build->strings, "%s_far", routine->name) : routine->name;
        bool only_phase = routine->style != IIGS_CLIPPED && routine->frame->width == IIGS_WIDTH;
        for (int i = 0; i < (only_phase ? build->options.phases : 1); i++)
            bs_w65_word(&code, target, 0);
        if (far)
            bs_w65_write(&jumps, "%s: jml >%s", target, routine->name);
    }
    bs_w65_append(&code, &jumps, 0, jumps.lines.count);
    bs_w65_free(&jumps);
    bs_w65_add_piece(&build->program, &code);
}

static void add_sprite(iigs_build *build, const iigs_routine *first, const iigs_routine *end, bool far) {
    bs_w65_program *program = &build->program;
    const char *name = first->sprite->name;
    const bs_frame *frame = first->frame;
    size_t saved_bytes = 0;
    for (const iigs_routine *routine = first; routine < end; routine++) {
        saved_bytes = BS_MAX(saved_bytes, routine->saved_bytes);
        if (routine->frame == frame && (routine == first || routine->action != routine[-1].action ||
                                        routine->style != routine[-1].style))
            add_table(build, routine, end, far);
    }
    bs_w65_add_constant(program, name, "width", (uint32_t)frame->width);
    bs_w65_add_constant(program, name, "height", (uint32_t)frame->height);
    bs_w65_add_constant(program, name, "origin_x", (uint32_t)frame->origin_x);
    bs_w65_add_constant(program, name, "origin_y", (uint32_t)frame->origin_y);
    bs_w65_add_constant(program, name, "frames", (uint32_t)first->sprite->frames.count);
    if (build->options.actions[IIGS_SAVE])
        bs_w65_add_constant(program, name, "save_bytes", (uint32_t)saved_bytes);
}

static void add_shared(iigs_build *build) {
    bs_w65_code code = {0};
    bs_w65_write(&code, "; Copy these 32 bytes to $E1/9E00.\n%s_palette::", build->name);
    BS_EACH(const bs_palette_entry, entry, build->art.palette) {
        bs_w65_word(&code, NULL, bs_iigs_colour(entry->rgb));
        bs_w65_comment(&code, "%d%s", (int)(entry - build->art.palette.at), entry->used ? "" : ", unused");
    }
    if (build->options.mr_sprite) {
        bs_w65_write(&code, "%s_stack:: ; the caller's, while a routine runs", build->name);
        bs_w65_word(&code, NULL, 0);
    }
    bs_w65_add_piece(&build->program, &code);
    if (build->art.background != BS_CLEAR)
        bs_w65_add_constant(&build->program, build->name, "background", (uint32_t)build->art.background);
    bs_iigs_write_runtime(build, &code);
    bs_w65_add_piece(&build->program, &code);
    build->program.pieces.at[build->program.pieces.count - 1].external =
        !build->options.runtime || build->options.mr_sprite;
}

static bool place(iigs_build *build, bs_diagnostics *diagnostics) {
    const iigs_options *options = &build->options;
    uint32_t origin = (uint32_t)options->origin, end = bs_w65_lay_out(&build->program, origin),
             buffer = (uint32_t)options->restore;
    if (end > RAM_END)
        return bs_bad_input(
            diagnostics,
            "the code takes %u bytes, and would end beyond the IIGS's 8 MB. Compile less at a time.",
            end - origin);
    if (buffer && buffer < end && buffer + IIGS_SCREEN_BYTES > origin) {
        if (options->syntax == W65_BINARY)
            return bs_bad_usage(
                diagnostics,
                "the code, from 0x%06X to 0x%06X, overlaps the background of --restore. Move it with --org.",
                origin, end - 1);
        origin = (buffer / IIGS_BANK + 1) * IIGS_BANK; // only for the proof: source can go anywhere
        if (bs_w65_lay_out(&build->program, origin) > 0xD00000)
            return bs_bad_input(diagnostics, "the code and the background of --restore cannot both fit in "
                                             "memory. Compile less at a time.");
    }
    return bs_w65_link(&build->program, origin, diagnostics);
}

bool bs_iigs_link(iigs_build *build, bs_diagnostics *diagnostics) {
    add_routines(build);
    uint32_t origin = (uint32_t)build->options.origin;
    size_t tables =
        12 * build->routines.count + (build->options.font ? ROOM_FOR_A_FONT * build->art.sprites.count
                                                          : 0); // at most, with the code that reads them
    bool far = (bs_w65_lay_out(&build->program, origin) + tables + ROOM_FOR_THE_REST) / IIGS_BANK !=
               origin / IIGS_BANK;
    const iigs_routine *end = build->routines.at + build->routines.count;
    for (const iigs_routine *first = build->routines.at, *next = first; first < end; first = next) {
        while (next < end && next->sprite == first->sprite)
            next++;
        add_sprite(build, first, next, far);
        if (build->options.font && !bs_iigs_add_font(build, first, next, diagnostics))
            return false;
    }
    add_shared(build);
    return place(build, diagnostics);
}
