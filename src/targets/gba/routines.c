// Lists the routines that the options ask for, and finds those that can share their code.
#include "targets/routines.h"
#include "base/random.h"
#include "targets/gba/build.h"

static const char *const kinds[GBA_STYLES][GBA_ACTIONS] = {
    {"draw", "erase", "restore", "save", "putback"},
    {"clip", "clip_erase", "clip_restore", "clip_save", "clip_putback"},
    {"rows", "rows_erase"},
};

static void add_routine(gba_build *build, const bs_sprite *sprite, const bs_frame *frame, gba_style style,
                        gba_action action) {
    static const char *const endings[] = {"", "_odd", "_plus2", "_plus3"};
    const gba_options *options = &build->options;
    // A frame as wide as the screen has only one x.
    bool fixed = frame->width == GBA_WIDTH && frame->origin_x % options->phases == 0;
    gba_routine *routine = BS_APPEND(build->routines);
    *routine =
        (gba_routine){sprite,
                      frame,
                      action,
                      style,
                      kinds[style][action],
                      .phases = options->aligned || fixed || style == GBA_CLIPPED ? 1 : options->phases};
    for (int phase = 0; phase < routine->phases; phase++)
        routine->names[phase] = bs_routine_name(&build->strings, sprite->name, sprite->frames.count,
                                                gba_frame_number(routine), routine->kind, endings[phase]);
}

// Only drawing cares about colours.
static int64_t pixel_of(const gba_build *build, const gba_routine *routine, int index) {
    int32_t pixel = routine->frame->pixels[index];
    return pixel == BS_CLEAR ? -1 : routine->action == GBA_DRAW ? (int64_t)build->colours[pixel] : 0;
}

static uint64_t hash_job(const void *context, size_t index) {
    const gba_build *build = context;
    const gba_routine *routine = &build->routines.at[index];
    uint64_t hash = bs_hash(0, routine->kind, strlen(routine->kind));
    for (int i = 0; i < routine->frame->width * routine->frame->height; i++)
        hash = bs_hash(hash, &(uint16_t){(uint16_t)pixel_of(build, routine, i)}, 2);
    return hash;
}

static bool same_job(const void *context, size_t first, size_t second) {
    const gba_build *build = context;
    const gba_routine *a = &build->routines.at[first], *b = &build->routines.at[second];
    bool same = a->kind == b->kind && memcmp(a->frame, b->frame, offsetof(bs_frame, pixels)) == 0;
    for (int i = 0; same && i < a->frame->width * a->frame->height; i++)
        same = pixel_of(build, a, i) == pixel_of(build, b, i);
    return same;
}

static void find_twins(gba_build *build) {
    size_t *twins = bs_find_twins(build, build->routines.count, hash_job, same_job);
    for (size_t i = 0; i < build->routines.count; i++)
        build->routines.at[i].same_as = twins[i] == i ? NULL : &build->routines.at[twins[i]];
    free(twins);
}

// The routines of one sprite and kind lie together, by frame.
bool bs_gba_list_routines(gba_build *build, bs_diagnostics *diagnostics) {
    const gba_options *options = &build->options;
    BS_EACH(const bs_sprite, sprite, build->art.sprites) {
        if (options->styles[GBA_BY_ROWS] && sprite->frames.at->height > GBA_MOST_CLIPPED_ROWS)
            return bs_bad_input(diagnostics,
                                "%s: is %d rows tall, but --clip-rows serves up to %d. Use --clip.",
                                sprite->source, sprite->frames.at->height, GBA_MOST_CLIPPED_ROWS);
        if (options->aligned &&
            (-sprite->frames.at->origin_x & (options->phases - 1)) + sprite->frames.at->width > GBA_WIDTH)
            return bs_bad_input(diagnostics,
                                "%s: with its origin at a multiple of %d it cannot fit the screen. Move "
                                "--origin, or drop --aligned.",
                                sprite->source, options->phases);
        for (gba_style style = 0; style < GBA_STYLES; style++)
            for (gba_action action = 0; action < GBA_ACTIONS; action++)
                if (options->styles[style] && options->actions[action] && kinds[style][action])
                    BS_EACH(const bs_frame, frame, sprite->frames)
                        add_routine(build, sprite, frame, style, action);
    }
    find_twins(build);
    return true;
}

gba_layout bs_gba_layout(const gba_build *build, const gba_routine *routine, int phase) {
    return (gba_layout){build->options.pixel_bytes,
                        phase,
                        build->colours,
                        .ink = routine->action == GBA_ERASE ? build->art.erase : BS_CLEAR,
                        .filler = BS_CLEAR,
                        .end_row = routine->frame->height};
}

// Each word or halfword of the screen takes a word of the buffer.
int bs_gba_save_bytes(const gba_build *build, const bs_sprite *sprite) {
    size_t most = 1;
    BS_EACH(const bs_frame, frame, sprite->frames)
        for (int phase = 0; phase < (build->options.aligned ? 1 : build->options.phases); phase++) {
            gba_layout layout = bs_gba_layout(build, &(gba_routine){sprite, frame}, phase);
            gba_plan plan = bs_gba_plan(frame, &layout);
            most = BS_MAX(most, plan.chunks.count);
            free(plan.chunks.at);
        }
    return 4 * (int)most;
}
