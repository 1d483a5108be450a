// Gathers the chosen code, the tables and the variables into one program.
#include "art/font.h"
#include "machines/machine.h"
#include "targets/gba/build.h"

static void add_routine(gba_build *build, gba_routine *routine) {
    static const char *const others[] = {NULL, "The same for an odd x", "For an x of 2, 6, 10 and so on",
                                         "For an x of 3, 7, 11 and so on"};
    routine->first_piece = build->program.pieces.count;
    for (int phase = 0; phase < routine->phases; phase++) {
        if (routine->same_as) {
            *BS_APPEND(build->program.aliases) =
                (bs_arm_symbol){routine->names[phase], routine->same_as->names[phase]};
            continue;
        }
        const gba_version *version = bs_gba_version(routine, routine->method, phase);
        const char *comment =
            phase ? others[phase]
                  : bs_strings_add(&build->strings, "void %s(int x, int y%s)", routine->names[0],
                                   gba_takes_buffer(routine) ? ", void *buffer" : "");
        bs_arm_piece *piece =
            bs_arm_add_piece(&build->program, routine->names[phase], routine->section, comment);
        piece->entry = version->entry;
        bs_arm_add_code(&piece->code, &version->code);
    }
}

static bs_arm_code *add_table(gba_build *build, const char *owner, const char *ending, const char *comment) {
    return &bs_arm_add_piece(&build->program, bs_strings_add(&build->strings, "%s_%s", owner, ending),
                             ARM_IN_ROM, comment)
                ->code;
}

static void add_frame_table(gba_build *build, const gba_routine *first) {
    bs_arm_code *table =
        add_table(build, first->sprite->name, bs_strings_add(&build->strings, "%s_table", first->kind), NULL);
    for (size_t i = 0; i < first->sprite->frames.count; i++)
        bs_arm_add_address(table, first[i].names[0]);
}

static bool add_glyphs(gba_build *build, const bs_sprite *sprite, bs_diagnostics *diagnostics) {
    int frames[BS_FONT_CODES];
    uint8_t bytes[BS_FONT_CODES];
    if (!bs_map_font(sprite, build->request->settings, frames, diagnostics))
        return false;
    if (build->options.aligned && sprite->frames.at->width % build->options.phases)
        return bs_bad_input(diagnostics,
                            "%s: glyphs %d wide fall at every x, so they cannot be --aligned. Drop that.",
                            sprite->source, sprite->frames.at->width);
    for (int code = 0; code < BS_FONT_CODES; code++)
        bytes[code] = (uint8_t)frames[code];
    bs_arm_add_bytes(add_table(build, sprite->name, "glyphs", "The frame for each ASCII code, or -1"), bytes,
                     sizeof bytes);
    return true;
}

static void add_palette(gba_build *build) {
    bs_arm_code *table = add_table(build, build->name, "palette", "256 colours, for 0x05000000");
    for (size_t i = 0; i < build->art.palette.count; i += 2)
        bs_arm_add_data(table, bs_gba_colour(build->art.palette.at[i].rgb) |
                                   bs_gba_colour(build->art.palette.at[i + 1].rgb) << 16);
}

static void add_variables(gba_build *build) {
    const gba_options *options = &build->options;
    if (options->screen)
        bs_arm_add_data(&bs_arm_add_piece(&build->program, options->screen,
                                          options->defines_screen ? ARM_VARIABLE : ARM_EXTERNAL,
                                          "The page to draw on")
                             ->code,
                        GBA_VRAM);
    if (options->backdrop)
        *BS_APPEND(build->program.aliases) =
            (bs_arm_symbol){options->backdrop, NULL, (uint32_t)options->backdrop_address};
}

bool bs_gba_link(gba_build *build, bs_diagnostics *diagnostics) {
    BS_EACH(gba_routine, routine, build->routines)
        add_routine(build, routine);
    BS_EACH(const gba_routine, routine, build->routines)
        if (gba_frame_number(routine) == 0)
            add_frame_table(build, routine);
    BS_EACH(const bs_sprite, sprite, build->art.sprites)
        if (build->options.font && !add_glyphs(build, sprite, diagnostics))
            return false;
    if (build->options.mode == 4)
        add_palette(build);
    add_variables(build);
    const char *twice = bs_arm_link(&build->program, GBA_PROGRAM_AT, GBA_IWRAM);
    if (twice)
        return bs_bad_input(diagnostics, "two things would be called %s. Rename a file, or pass --name.",
                            twice);
    return build->program.rom.size <= BS_MAX_IMAGE_BYTES - (1 << 20) ||
           bs_bad_input(diagnostics, "the routines take %zu bytes, over the limit of 15 MB. Compile fewer.",
                        build->program.rom.size);
}
