#include "targets/raster/routines.h"

#include "art/font.h"
#include "base/random.h"
#include "targets/raster/back_end.h"
#include "targets/raster/moves.h"
#include "targets/routines.h"

static size_t slot_of(int frame, bs_style style, bs_action action, int phase) {
    return (((size_t)frame * BS_STYLES + style) * BS_ACTIONS + action) * BS_MOST_PHASES + (size_t)phase;
}

const bs_raster_routine *bs_find_routine(const bs_raster_build *build, const bs_sprite *sprite, int frame,
                                         bs_style style, bs_action action, int phase) {
    const size_t *numbers = build->by_sprite[sprite - build->art.sprites.at].numbers;
    size_t number = numbers[slot_of(frame, style, action, phase)];
    return number ? &build->routines.at[number - 1] : NULL;
}

// ---- Jobs ----

static int32_t known_background(const bs_raster_build *build, const bs_raster_routine *routine) {
    bool ignores_it = routine->style == BS_CLIPPED && build->screen.clips_on_unknown;
    return bs_actions[routine->action].uses_background && !ignores_it ? build->art.background : BS_UNKNOWN;
}

// Glyphs stand side by side, so what shares a unit with one may be the one before it.
static bool may_touch_neighbour(const bs_raster_build *build, const bs_frame *frame) {
    int unit = build->screen.unit;
    return build->options.font && (frame->width % unit || frame->origin_x % unit);
}

bs_raster_job bs_job_of(const bs_raster_build *build, const bs_raster_routine *routine) {
    const bs_action_facts *facts = &bs_actions[routine->action];
    if (facts->steps)
        return bs_move_job(build, routine);
    const bs_frame *frame = routine->frame;
    int32_t beside = known_background(build, routine);
    int32_t under = facts->shows_art && !build->screen.draws_whole_art ? beside : BS_UNKNOWN;
    int32_t ink = bs_copies(facts->operation) ? BS_COPIED : build->art.erase;

    bs_raster_job job = bs_raster_job_new(bs_frame_box(frame), routine->phase);
    job.operation = facts->operation;
    job.slack = build->screen.slack[routine->style];
    job.margin = may_touch_neighbour(build, frame) ? BS_UNKNOWN : beside;
    for (size_t i = 0; i < (size_t)frame->width * (size_t)frame->height; i++) {
        bool opaque = frame->pixels[i] != BS_CLEAR;
        job.before[i] = opaque ? under : beside;
        if (opaque)
            job.after[i] = facts->shows_art ? frame->pixels[i] : ink;
    }
    return job;
}

// ---- The list ----

char *bs_name_routine(const bs_raster_build *build, const bs_raster_routine *routine, const char *kind) {
    static const char *const endings[BS_MOST_PHASES] = {"", "_odd", "_plus2", "_plus3"};
    char *name = build->back_end->name ? build->back_end->name(build, routine, kind) : NULL;
    if (name)
        return name;
    bs_strings strings = {0};
    name = bs_format("%s", bs_routine_name(&strings, routine->sprite->name, routine->sprite->frames.count,
                                           routine->frame_number, kind, endings[routine->phase]));
    bs_strings_free(&strings);
    return name;
}

bool bs_add_raster_routine(bs_raster_build *build, bs_raster_routine routine, const char *kind) {
    const bs_back_end *back_end = build->back_end;
    routine.frame = &routine.sprite->frames.at[routine.frame_number];
    if (back_end->omits && back_end->omits(build, &routine))
        return false;
    char *name = bs_name_routine(build, &routine, kind);
    *BS_APPEND(build->strings) = name;
    routine.name = name;
    routine.code = bs_alloc(1, back_end->code_size);
    *BS_APPEND(build->routines) = routine;
    return true;
}

static void add_phases(bs_raster_build *build, bs_raster_routine routine) {
    size_t *numbers = build->by_sprite[routine.sprite - build->art.sprites.at].numbers;
    for (routine.phase = 0; routine.phase < bs_phase_count(build, routine.style); routine.phase++)
        if (bs_add_raster_routine(build, routine, bs_kind_of(&routine)))
            numbers[slot_of(routine.frame_number, routine.style, routine.action, routine.phase)] =
                build->routines.count;
}

// Each kind of routine in turn, for the frames from `first` up to `end`.
static void add_kinds(bs_raster_build *build, const bs_sprite *sprite, int first, int end) {
    const bs_raster_options *options = &build->options;
    for (bs_style style = 0; style < BS_STYLES; style++)
        for (bs_action action = 0; action < BS_ACTIONS; action++) {
            const bs_action_facts *facts = &bs_actions[action];
            if (!options->styles[style] || !options->actions[action] || !facts->kinds[style] || facts->steps)
                continue;
            for (int frame = first; frame < end; frame++)
                add_phases(build,
                           (bs_raster_routine){
                               .sprite = sprite, .frame_number = frame, .action = action, .style = style});
        }
}

static bool check_sprite(const bs_raster_build *build, const bs_sprite *sprite, bs_diagnostics *diagnostics) {
    const bs_frame *frame = sprite->frames.at;
    const bs_raster_options *options = &build->options;
    int alignment = build->screen.alignments[BS_WHOLE];
    if (options->styles[BS_BY_ROWS] && frame->height > BS_MOST_CLIPPED_ROWS &&
        !build->screen.clips_any_height)
        return bs_bad_input(diagnostics, "%s: --clip-rows takes frames of up to %d rows, not %d. Use --clip.",
                            sprite->source, BS_MOST_CLIPPED_ROWS, frame->height);
    if (options->aligned && (-frame->origin_x & (alignment - 1)) + frame->width > build->screen.width)
        return bs_bad_input(diagnostics,
                            "%s: with its origin at a multiple of %d it cannot fit the screen. Move "
                            "--origin, or drop --aligned.",
                            sprite->source, alignment);
    if (options->font && options->aligned && frame->width % alignment)
        return bs_bad_input(diagnostics,
                            "%s: glyphs %d wide fall at every x, so they cannot be --aligned. Drop that.",
                            sprite->source, frame->width);
    int glyphs[BS_FONT_CODES];
    return !options->font || bs_map_font(sprite, build->request->settings, glyphs, diagnostics);
}

// ---- Aliases ----

// Keys are made again when they are wanted: all of them together could be far larger than the art.
static bs_buffer key_of(const bs_raster_build *build, size_t number) {
    const bs_raster_routine *routine = &build->routines.at[number];
    bs_raster_job job = bs_job_of(build, routine);
    bs_buffer key = {0};
    if (build->back_end->key)
        build->back_end->key(build, routine, &job, &key);
    else
        bs_raster_job_key(&job, &key);
    bs_raster_job_free(&job);
    if (!key.size)
        bs_buffer_add(&key, &number, sizeof number);
    bs_buffer_printf(&key, "%d %s", (int)routine->action, bs_kind_of(routine));
    return key;
}

static uint64_t hash_of(const void *build, size_t number) {
    bs_buffer key = key_of(build, number);
    uint64_t hash = bs_hash(0, key.data, key.size);
    bs_buffer_free(&key);
    return hash;
}

static bool have_one_key(const void *build, size_t first, size_t second) {
    bs_buffer a = key_of(build, first);
    bs_buffer b = key_of(build, second);
    bool same = a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
    bs_buffer_free(&a);
    bs_buffer_free(&b);
    return same;
}

static void find_aliases(bs_raster_build *build) {
    size_t *originals = bs_find_originals(build, build->routines.count, hash_of, have_one_key);
    for (size_t i = 0; i < build->routines.count; i++)
        if (originals[i] != i)
            build->routines.at[i].alias_of = &build->routines.at[originals[i]];
    free(originals);
}

bool bs_list_routines(bs_raster_build *build, bs_diagnostics *diagnostics) {
    build->by_sprite = bs_alloc(build->art.sprites.count, sizeof *build->by_sprite);
    for (size_t i = 0; i < build->art.sprites.count; i++) {
        const bs_sprite *sprite = &build->art.sprites.at[i];
        if (!check_sprite(build, sprite, diagnostics))
            return false;
        int frames = (int)sprite->frames.count;
        int together = build->screen.lists_by_frame ? 1 : frames;
        build->by_sprite[i].numbers = bs_alloc(slot_of(frames, 0, 0, 0), sizeof(size_t));
        for (int first = 0; first < frames; first += together)
            add_kinds(build, sprite, first, first + together);
    }
    build->first_step = build->routines.count;
    if (bs_has_moves(build) && !bs_list_moves(build, diagnostics))
        return false;
    find_aliases(build);
    return true;
}

void bs_free_routines(bs_raster_build *build) {
    BS_EACH(bs_raster_routine, routine, build->routines) {
        build->back_end->free_code(routine->code);
        free(routine->code);
    }
    free(build->routines.at);
    for (size_t i = 0; build->by_sprite && i < build->art.sprites.count; i++) {
        free(build->by_sprite[i].numbers);
        free(build->by_sprite[i].moves.blocks);
        free(build->by_sprite[i].moves.entries);
    }
    free(build->by_sprite);
}
