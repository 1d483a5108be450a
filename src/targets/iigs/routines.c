// Lists the routines that the options ask for, and finds those that can share their code.
#include "targets/routines.h"
#include "base/random.h"
#include "targets/iigs/build.h"

const char *bs_iigs_kind(iigs_action action, iigs_style style) {
    static const char *const kinds[IIGS_STYLES][IIGS_ACTIONS] = {
        {"draw", "or", "erase", "restore", "save", "putback"},
        {"clip", "clip_or", "clip_erase", "clip_restore", "clip_save", "clip_putback"},
        {"rows", "rows_or", "rows_erase"},
    };
    return kinds[style][action];
}

static const char *name_of(iigs_build *build, const iigs_routine *routine, const char *kind) {
    return bs_routine_name(&build->strings, routine->sprite->name, routine->sprite->frames.count,
                           bs_iigs_frame_number(routine), kind, routine->phase ? "_odd" : "");
}

static void add_kind(iigs_build *build, iigs_routine routine, bool first_of_style) {
    const bs_art *art = &build->art;
    for (routine.phase = 0; routine.phase < build->options.phases; routine.phase++) {
        bool clipped = routine.style == IIGS_CLIPPED;
        if (!clipped && routine.frame->width + bs_iigs_shift(routine.frame, routine.phase) > IIGS_WIDTH)
            continue;
        routine.name = name_of(build, &routine, bs_iigs_kind(routine.action, routine.style));
        routine.shape = clipped ? name_of(build, &routine, "shape") : NULL;
        routine.holds_shape = clipped && first_of_style;
        routine.plan = bs_iigs_plan(routine.frame, routine.phase, clipped ? IIGS_DRAW : routine.action,
                                    art->erase, clipped ? BS_CLEAR : art->background, NULL);
        *BS_APPEND(build->routines) = routine;
    }
}

static bool check_sprite(const iigs_build *build, const bs_sprite *sprite, bs_diagnostics *diagnostics) {
    const bs_frame *frame = sprite->frames.at;
    if (build->options.styles[IIGS_BY_ROWS] && frame->height > IIGS_MOST_CLIPPED_ROWS)
        return bs_bad_input(diagnostics, "%s: --clip-rows takes frames of up to %d rows, not %d. Use --clip.",
                            sprite->source, IIGS_MOST_CLIPPED_ROWS, frame->height);
    if (build->options.phases == 1 && frame->width + bs_iigs_shift(frame, 0) > IIGS_WIDTH)
        return bs_bad_input(
            diagnostics,
            "%s: with its origin at an even x it cannot fit the screen. Move --origin by a pixel.",
            sprite->source);
    return true;
}

static uint64_t hash_of(const void *routines, size_t number) {
    const iigs_routine *routine = (const iigs_routine *)routines + number;
    const iigs_plan *plan = &routine->plan;
    uint64_t kind = routine->style == IIGS_CLIPPED
                        ? number
                        : (uint64_t)plan->width << 8 | routine->style << 4 | routine->action;
    return bs_hash(kind, plan->cells, (size_t)(plan->width * plan->height) * sizeof *plan->cells);
}

// A compact routine is a few instructions about data that its kinds share, so it has no twin.
static bool is_same(const void *routines, size_t first, size_t second) {
    const iigs_routine *a = (const iigs_routine *)routines + first,
                       *b = (const iigs_routine *)routines + second;
    return a->style != IIGS_CLIPPED && a->action == b->action && a->style == b->style &&
           bs_iigs_same_plan(&a->plan, &b->plan);
}

static void find_twins(iigs_routine *routines, size_t count) {
    size_t *twins = bs_find_twins(routines, count, hash_of, is_same);
    for (size_t i = 0; i < count; i++)
        routines[i].twin = twins[i] == i ? NULL : &routines[twins[i]];
    free(twins);
}

bool bs_iigs_list_routines(iigs_build *build, bs_diagnostics *diagnostics) {
    const iigs_options *options = &build->options;
    BS_EACH(const bs_sprite, sprite, build->art.sprites) {
        if (!check_sprite(build, sprite, diagnostics))
            return false;
        BS_EACH(const bs_frame, frame, sprite->frames)
            for (iigs_style style = IIGS_WHOLE; style < IIGS_STYLES; style++)
                for (int action = 0, added = 0; action < IIGS_ACTIONS && options->styles[style]; action++)
                    if (options->actions[action] && bs_iigs_kind((iigs_action)action, style))
                        add_kind(build, (iigs_routine){sprite, frame, .action = (iigs_action)action, style},
                                 !added++);
    }
    find_twins(build->routines.at, build->routines.count);
    return true;
}
