// Puts the routines together with their constants, tables, palette and runtime.
#include "targets/iigs/arrays.h"
#include "targets/iigs/line_palettes.h"
#include "targets/iigs/runtime.h"
#include "targets/iigs/tables.h"
#include "targets/raster/moves.h"
#include "targets/raster/routines.h"

enum {
    RAM_END = IIGS_MOST_BANKS * IIGS_BANK,
    ROOM_FOR_THE_REST = 1024,
    ROOM_FOR_A_FONT = 768,
    ROOM_FOR_A_MOVER = 512
};

// Aliases are further labels on the code of their original.
static void add_routines(iigs_build *build) {
    const bs_raster_build *raster = &build->raster;
    bs_w65_code *labelled = bs_alloc(raster->routines.count, sizeof *labelled);
    BS_EACH(const bs_raster_routine, routine, raster->routines) {
        bs_w65_code *code = &labelled[bs_original(routine) - raster->routines.at];
        if (!routine->alias_of)
            bs_w65_note(code, "%s, frame %d: %s at an %s x", bs_path_name(routine->sprite->source),
                        routine->frame_number, bs_kind_of(routine), routine->phase ? "odd" : "even");
        bs_w65_label(code, W65_LINE_EXPORT, routine->name);
    }
    const bs_sprite *last_sprite = NULL;
    BS_EACH(const bs_raster_routine, routine, raster->routines) {
        bs_w65_code *code = &labelled[routine - raster->routines.at];
        iigs_code *own = routine->code;
        if (routine->alias_of)
            continue;
        bs_w65_append(code, &own->code, 0, own->code.lines.count);
        bs_w65_free(&own->code);
        size_t first = build->program.pieces.count;
        bs_w65_add_piece(&build->program, code);
        // A program that names its own routines may keep only their low 16 bits, and one bank for a sprite.
        build->program.pieces.at[first].follows = build->options.symbols && routine->sprite == last_sprite;
        last_sprite = routine->sprite;
    }
    free(labelled);
}

void bs_iigs_add_table_entry(iigs_build *build, const char *routine, bool far, bs_w65_code *table,
                             bs_w65_code *jumps) {
    const char *target = far ? bs_strings_add(&build->raster.strings, "%s_far", routine) : routine;
    bs_w65_word(table, target, 0);
    if (far)
        bs_w65_write(jumps, "%s: jml >%s", target, routine);
}

static void add_table(iigs_build *build, const bs_sprite *sprite, bs_style style, bs_action action,
                      bool far) {
    bs_raster_build *raster = &build->raster;
    int phases = bs_phase_count(raster, style);
    const char *name =
        bs_strings_add(&raster->strings, "%s_%s", sprite->name, bs_actions[action].kinds[style]);
    bs_w65_code code = {0};
    bs_w65_code jumps = {0};
    bs_w65_write(&code, "; Jumps to the routine of a frame%s.\n%s_any::\n%s jmp (%s_table,x)\n%s_table::",
                 phases == 2 ? " and phase" : "", name, build->options.mr_sprite ? "asl\n tax\n" : "", name,
                 name);
    for (int frame = 0; frame < (int)sprite->frames.count; frame++) {
        size_t first_entry = code.lines.count;
        for (int phase = 0; phase < phases; phase++) {
            const bs_raster_routine *routine = bs_find_routine(raster, sprite, frame, style, action, phase);
            if (routine)
                bs_iigs_add_table_entry(build, routine->name, far, &code, &jumps);
        }
        // A frame as wide as the screen has one phase only, which then stands in for the other.
        if (code.lines.count - first_entry < (size_t)phases)
            bs_w65_word(&code, code.lines.at[first_entry].symbol, 0);
    }
    bs_w65_append(&code, &jumps, 0, jumps.lines.count);
    bs_w65_free(&jumps);
    bs_w65_add_piece(&build->program, &code);
}

static size_t most_saved_bytes(const bs_raster_build *raster, const bs_sprite *sprite) {
    size_t most = 0;
    for (int frame = 0; frame < (int)sprite->frames.count; frame++)
        for (bs_style style = 0; style < BS_STYLES; style++)
            for (int phase = 0; phase < bs_phase_count(raster, style); phase++) {
                const bs_raster_routine *save = bs_find_routine(raster, sprite, frame, style, BS_SAVE, phase);
                if (save)
                    most = BS_MAX(most, iigs_code_of(save)->saved_bytes);
            }
    return most;
}

static bool add_sprite(iigs_build *build, const bs_sprite *sprite, bool far, bs_diagnostics *diagnostics) {
    const bs_raster_build *raster = &build->raster;
    bs_w65_program *program = &build->program;
    const char *name = sprite->name;
    const bs_frame *frame = sprite->frames.at;
    size_t saved_bytes = most_saved_bytes(raster, sprite);
    if (saved_bytes > IIGS_MOST_SAVED)
        return bs_bad_input(diagnostics,
                            "%s: saving what is under it takes %zu bytes, and bank $01 has room for %d. "
                            "Use --restore.",
                            sprite->source, saved_bytes, IIGS_MOST_SAVED);
    for (bs_style style = 0; style < BS_STYLES; style++)
        for (bs_action action = 0; action < BS_ACTIONS; action++)
            if (bs_find_routine(raster, sprite, 0, style, action, 0) ||
                bs_find_routine(raster, sprite, 0, style, action, 1))
                add_table(build, sprite, style, action, far);
    bs_w65_add_constant(program, name, "width", (uint32_t)frame->width);
    bs_w65_add_constant(program, name, "height", (uint32_t)frame->height);
    bs_w65_add_constant(program, name, "origin_x", (uint32_t)frame->origin_x);
    bs_w65_add_constant(program, name, "origin_y", (uint32_t)frame->origin_y);
    bs_w65_add_constant(program, name, "frames", (uint32_t)sprite->frames.count);
    if (build->options.scene)
        bs_w65_add_constant(program, name, "phases", (uint32_t)bs_phase_count(raster, BS_WHOLE));
    if (raster->options.actions[BS_SAVE])
        bs_w65_add_constant(program, name, "save_bytes", (uint32_t)saved_bytes);
    if (build->options.arrays)
        bs_iigs_add_arrays(build, sprite);
    if (raster->options.font)
        bs_iigs_add_font(build, sprite);
    if (bs_has_moves(raster))
        bs_iigs_add_mover(build, sprite, far);
    return true;
}

static void add_shared(iigs_build *build) {
    bs_w65_code code = {0};
    bs_w65_write(&code, "; Copy these 32 bytes to $E1/9E00.\n%s_palette::", build->raster.name);
    BS_EACH(const bs_palette_entry, entry, build->raster.art.palette) {
        bs_w65_word(&code, NULL, bs_iigs_colour(entry->rgb));
        bs_w65_comment(&code, "%d%s", (int)(entry - build->raster.art.palette.at),
                       entry->used ? "" : ", unused");
    }
    if (build->options.mr_sprite) {
        bs_w65_write(&code, "%s_stack:: ; the caller's, while a routine runs", build->raster.name);
        bs_w65_word(&code, NULL, 0);
    }
    bs_w65_add_piece(&build->program, &code);
    if (build->raster.art.background != BS_CLEAR)
        bs_w65_add_constant(&build->program, build->raster.name, "background",
                            (uint32_t)build->raster.art.background);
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

bool bs_iigs_finish_linking(iigs_build *build, bs_diagnostics *diagnostics) {
    bs_iigs_add_tables(&build->raster.art.tables, &build->program, diagnostics);
    add_shared(build);
    return place(build, diagnostics);
}

// At most, with the code that reads them.
static size_t table_bytes(const bs_raster_build *raster) {
    size_t bytes = 12 * raster->first_step;
    BS_EACH(const bs_sprite, sprite, raster->art.sprites) {
        const bs_moves *moves = bs_moves_of(raster, sprite);
        size_t frames = sprite->frames.count;
        if (iigs_build_of(raster)->options.arrays)
            bytes +=
                4 * frames * (size_t)(bs_iigs_array_row_bytes(raster, sprite) * sprite->frames.at->height);
        if (raster->options.font)
            bytes += ROOM_FOR_A_FONT;
        if (bs_has_moves(raster))
            bytes += ROOM_FOR_A_MOVER +
                     2 * (frames * (frames + 1) + (size_t)(moves->block_count * moves->block_entries));
    }
    return bytes;
}

bool bs_iigs_link(bs_raster_build *raster, bs_diagnostics *diagnostics) {
    iigs_build *build = (iigs_build *)raster;
    if (!bs_iigs_fit_budget(build, diagnostics))
        return false;
    add_routines(build);
    for (size_t i = 0; i < raster->art.sprites.count && raster->options.ink; i++)
        bs_iigs_add_ink_printer(build, &raster->art.sprites.at[i]);
    bs_iigs_add_line_palettes(build);
    uint32_t origin = (uint32_t)build->options.origin;
    size_t end = bs_w65_lay_out(&build->program, origin) + table_bytes(raster) + ROOM_FOR_THE_REST;
    bool far = end / IIGS_BANK != origin / IIGS_BANK;
    BS_EACH(const bs_sprite, sprite, raster->art.sprites)
        if (!add_sprite(build, sprite, far, diagnostics))
            return false;
    return bs_iigs_finish_linking(build, diagnostics);
}
