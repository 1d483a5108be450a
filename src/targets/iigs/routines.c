// Lists the routines that the options ask for, and finds those that can share their code.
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
    const char *odd = routine->phase ? "_odd" : "";
    if (routine->sprite->frames.count == 1)
        return bs_strings_add(&build->strings, "%s_%s%s", routine->sprite->name, kind, odd);
    return bs_strings_add(&build->strings, "%s_%d_%s%s", routine->sprite->name, bs_iigs_frame_number(routine),
                          kind, odd);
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

static uint64_t hash_of(const iigs_routine *routine) {
    const iigs_plan *plan = &routine->plan;
    return bs_hash((uint64_t)plan->width << 8 | routine->style << 4 | routine->action, plan->cells,
                   (size_t)(plan->width * plan->height) * sizeof *plan->cells);
}

static void find_twins(iigs_build *build) {
    size_t size = 2 * build->routines.count + 1;
    const iigs_routine **slots = bs_alloc(size, sizeof(void *));
    BS_EACH(iigs_routine, routine, build->routines) {
        if (routine->style == IIGS_CLIPPED)
            continue;
        size_t at = hash_of(routine) % size;
        while (slots[at] && !(slots[at]->action == routine->action && slots[at]->style == routine->style &&
                              bs_iigs_same_plan(&slots[at]->plan, &routine->plan)))
            at = (at + 1) % size;
        routine->twin = slots[at];
        if (!slots[at])
            slots[at] = routine;
    }
    free(slots);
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
    find_twins(build);
    return true;
}
