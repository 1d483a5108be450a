// Gathers the chosen code, the tables and the variables into one program.
#include "art/font.h"
#include "targets/gba/callers.h"
#include "targets/gba/clip.h"
#include "targets/raster/moves.h"

// ---- Sprites ----

static const char *comment_on(gba_build *build, const bs_raster_routine *routine) {
    static const char *const phases[] = {NULL, "The same for an odd x", "For an x of 2, 6, 10 and so on",
                                         "For an x of 3, 7, 11 and so on"};
    if (bs_gba_function_of(&build->raster, routine).routines != routine)
        return phases[routine->phase];
    return bs_strings_add(&build->raster.strings, "void %s(int x, int y%s)", routine->name,
                          bs_actions[routine->action].takes_buffer ? ", void *buffer" : "");
}

static void add_alias(gba_build *build, const char *name, const char *same_as) {
    *BS_APPEND(build->program.aliases) = (bs_arm_symbol){.name = name, .same_as = same_as};
}

static void add_routine(gba_build *build, const bs_raster_routine *routine) {
    bool is_entry = bs_gba_function_of(&build->raster, routine).routines == routine;
    if (is_entry && routine->phase && !bs_actions[routine->action].steps) // the first phase never fits
        add_alias(build, gba_keep(build, bs_gba_function_name(routine, routine->frame_number)),
                  routine->name);
    if (routine->alias_of) {
        add_alias(build, routine->name, routine->alias_of->name);
        return;
    }
    gba_code *code = routine->code;
    const gba_version *version = gba_version_of(code, code->method);
    code->piece = build->program.pieces.count;
    bs_arm_piece *piece =
        bs_arm_add_piece(&build->program, routine->name, code->section, comment_on(build, routine));
    piece->entry = version->entry;
    bs_arm_add_code(&piece->code, &version->code);
}

static bs_arm_code *add_table(gba_build *build, const char *name, const char *comment) {
    return &bs_arm_add_piece(&build->program, name, ARM_IN_ROM, comment)->code;
}

static void add_frame_table(gba_build *build, const bs_raster_routine *first) {
    bs_arm_code *table = add_table(build, gba_keep(build, bs_gba_table_name(first)), NULL);
    for (size_t frame = 0; frame < first->sprite->frames.count; frame++)
        bs_arm_add_address(table, gba_keep(build, bs_gba_function_name(first, (int)frame)));
}

static bool add_glyphs(gba_build *build, const bs_sprite *sprite, bs_diagnostics *diagnostics) {
    int frames[BS_FONT_CODES];
    uint8_t bytes[BS_FONT_CODES];
    if (!bs_map_font(sprite, build->raster.request->settings, frames, diagnostics))
        return false;
    for (int code = 0; code < BS_FONT_CODES; code++)
        bytes[code] = (uint8_t)frames[code];
    const char *name = bs_strings_add(&build->raster.strings, "%s_glyphs", sprite->name);
    bs_arm_add_bytes(add_table(build, name, "The frame for each ASCII code, or -1"), bytes, sizeof bytes);
    return true;
}

// Each word or halfword of the screen takes a word of the buffer.
static void size_buffers(gba_build *build) {
    const bs_raster_build *raster = &build->raster;
    build->save_bytes = bs_alloc(raster->art.sprites.count, sizeof *build->save_bytes);
    BS_EACH(const bs_raster_routine, routine, raster->routines) {
        if (routine->action != BS_SAVE || routine->style != BS_WHOLE)
            continue;
        bs_raster_job job = bs_job_of(raster, routine);
        gba_plan plan = bs_gba_plan(
            &job, &(gba_layout){.pixel_bytes = build->options.pixel_bytes, .colours = raster->colours});
        int *bytes = &build->save_bytes[routine->sprite - raster->art.sprites.at];
        *bytes = BS_MAX(*bytes, 4 * BS_MAX((int)plan.chunks.count, 1));
        free(plan.chunks.at);
        bs_raster_job_free(&job);
    }
}

bool bs_gba_link(bs_raster_build *raster, bs_diagnostics *diagnostics) {
    gba_build *build = (gba_build *)raster;
    bs_gba_add_clipping(build);
    BS_EACH(const bs_sprite, sprite, raster->art.sprites)
        if (bs_has_moves(raster))
            bs_gba_add_movers(build, sprite);
    if (!bs_gba_place_routines(build, diagnostics))
        return false;
    BS_EACH(const bs_raster_routine, routine, raster->routines)
        add_routine(build, routine);
    BS_EACH(const bs_raster_routine, routine, raster->routines) {
        if (!bs_gba_leads_kind(raster, routine))
            continue;
        add_frame_table(build, routine);
        if (raster->options.font && raster->screen.prints[routine->action])
            bs_gba_add_printer(build, routine);
    }
    BS_EACH(const bs_sprite, sprite, raster->art.sprites) {
        if (bs_has_moves(raster))
            bs_gba_add_move_tables(build, sprite);
        if (raster->options.font && !add_glyphs(build, sprite, diagnostics))
            return false;
        if (raster->options.ink)
            bs_gba_add_ink_printer(build, sprite);
    }
    size_buffers(build);
    return bs_gba_finish_program(build, diagnostics);
}

// ---- What sprites and maps both have ----

static void add_art_table(gba_build *build, const bs_table *table) {
    bs_buffer bytes = {0};
    BS_EACH(const int32_t, value, table->values)
        bs_buffer_add_le(&bytes, (uint32_t)*value, table->item_bytes);
    bs_arm_add_bytes(add_table(build, table->name, *table->note ? table->note : NULL), bytes.data,
                     bytes.size);
    bs_buffer_free(&bytes);
}

static void add_palette(gba_build *build) {
    const bs_art *art = &build->raster.art;
    const char *name = bs_strings_add(&build->raster.strings, "%s_palette", build->raster.name);
    bs_arm_code *table = add_table(build, name, "256 colours, for 0x05000000");
    for (size_t i = 0; i < art->palette.count; i += 2)
        bs_arm_add_data(table, bs_gba_colour(art->palette.at[i].rgb) |
                                   bs_gba_colour(art->palette.at[i + 1].rgb) << 16);
}

static void add_variables(gba_build *build) {
    const gba_options *options = &build->options;
    if (options->screen) {
        bs_arm_section section = options->defines_screen ? ARM_VARIABLE : ARM_EXTERNAL;
        bs_arm_piece *pointer =
            bs_arm_add_piece(&build->program, options->screen, section, "The page to draw on");
        bs_arm_add_data(&pointer->code, GBA_VRAM);
    }
    if (options->backdrop)
        *BS_APPEND(build->program.aliases) =
            (bs_arm_symbol){.name = options->backdrop, .address = (uint32_t)options->backdrop_address};
}

bool bs_gba_finish_program(gba_build *build, bs_diagnostics *diagnostics) {
    BS_EACH(const bs_table, table, build->raster.art.tables.tables)
        add_art_table(build, table);
    if (build->options.mode == 4)
        add_palette(build);
    add_variables(build);
    const char *twice = bs_arm_link(&build->program, GBA_PROGRAM_AT, GBA_IWRAM, GBA_EWRAM);
    if (twice)
        return bs_bad_input(diagnostics, "two things would be called %s. Rename a file, or pass --name.",
                            twice);
    return build->program.rom.size <= GBA_MOST_ROM ||
           bs_bad_input(diagnostics, "the routines take %zu bytes, over the limit of 15 MB. Compile fewer.",
                        build->program.rom.size);
}
