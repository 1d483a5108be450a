#include "targets/raster/moves.h"

#include "targets/raster/back_end.h"
#include "targets/raster/routines.h"

// In a sheet of up to this many frames, any may follow any. In a larger one, only its neighbours may.
enum { FEW_FRAMES = 4 };

const bs_raster_routine *bs_move_entry(const bs_raster_build *build, const bs_moves *moves, int block,
                                       int entry) {
    size_t number = moves->entries[block * moves->block_entries + entry];
    return number ? &build->routines.at[number - 1] : NULL;
}

// ---- Jobs ----

// The old frame is known to be on the screen, so a pixel that keeps its colour costs nothing.
static bs_raster_job job_over_colour(const bs_raster_routine *routine, int32_t background) {
    const bs_sprite_step *step = &routine->step;
    const bs_frame *next = &routine->sprite->frames.at[step->to_frame];
    bs_box box =
        bs_box_union(bs_frame_box(routine->frame), bs_box_moved(bs_frame_box(next), step->dx, step->dy));
    bs_raster_job job = bs_raster_job_new(box, routine->phase);
    job.margin = background;
    for (int y = box.top; y <= box.bottom; y++)
        for (int x = box.left; x <= box.right; x++) {
            int32_t old = bs_frame_at(routine->frame, x, y);
            int32_t new = bs_frame_at(next, x - step->dx, y - step->dy);
            job.before[bs_job_index(&job, x, y)] = old == BS_CLEAR ? background : old;
            job.after[bs_job_index(&job, x, y)] = new == BS_CLEAR ? background : new;
        }
    return job;
}

// Nothing is taken as known, so sprites may overlap: uncover them all, and then draw them all.
static bs_raster_job job_over_picture(const bs_raster_routine *routine, bs_slack slack) {
    const bs_sprite_step *step = &routine->step;
    const bs_frame *next = &routine->sprite->frames.at[step->to_frame];
    bs_raster_job job = bs_raster_job_new(bs_frame_box(routine->frame), routine->phase);
    job.operation = BS_RESTORES;
    job.slack = slack;
    for (int y = job.box.top; y <= job.box.bottom; y++)
        for (int x = job.box.left; x <= job.box.right; x++) {
            if (bs_frame_at(next, x - step->dx, y - step->dy) != BS_CLEAR)
                job.after[bs_job_index(&job, x, y)] = BS_ANYTHING;
            else if (bs_frame_at(routine->frame, x, y) != BS_CLEAR)
                job.after[bs_job_index(&job, x, y)] = BS_COPIED;
        }
    return job;
}

bs_raster_job bs_move_job(const bs_raster_build *build, const bs_raster_routine *routine) {
    return routine->action == BS_MOVE ? job_over_colour(routine, build->art.background)
                                      : job_over_picture(routine, build->screen.slack[BS_WHOLE]);
}

// ---- The list ----

// How often, beside the others, a game is taken to go from one frame to another. 0: too seldom for routines.
static int likelihood(int frames, int from, int to) {
    if (to == from)
        return 8;
    if (to == (from + 1) % frames)
        return 4;
    return frames <= FEW_FRAMES || from == (to + 1) % frames ? 1 : 0;
}

// As in "move_r2d1", or "uncover_l1u0_to3" with a change of frame.
static bool add_move(bs_raster_build *build, bs_raster_routine routine) {
    const bs_sprite_step *step = &routine.step;
    bs_buffer kind = {0};
    bs_buffer_printf(&kind, "%s_%c%d%c%d", bs_kind_of(&routine), step->dx < 0 ? 'l' : 'r', abs(step->dx),
                     step->dy < 0 ? 'u' : 'd', abs(step->dy));
    if (step->to_frame != routine.frame_number)
        bs_buffer_printf(&kind, "_to%d", step->to_frame);
    bool added = bs_add_raster_routine(build, routine, bs_buffer_text(&kind));
    bs_buffer_free(&kind);
    return added;
}

static bool can_happen(const bs_raster_build *build, const bs_raster_routine *routine) {
    const bs_frame *frame = routine->sprite->frames.at;
    const bs_screen *screen = &build->screen;
    int alignment = screen->alignments[BS_WHOLE];
    int leftmost = BS_MIN(routine->step.dx, 0) - frame->origin_x;
    int first_x = (routine->phase + leftmost) & (alignment - 1);
    if (build->options.aligned && routine->step.dx % alignment)
        return false;
    return first_x + frame->width + abs(routine->step.dx) <= screen->width &&
           frame->height + abs(routine->step.dy) <= screen->height;
}

static void add_block(bs_raster_build *build, bs_raster_routine routine, size_t *entry) {
    const bs_raster_options *options = &build->options;
    bs_sprite_step *step = &routine.step;
    for (step->dy = -options->reach_y; step->dy <= options->reach_y; step->dy++)
        for (step->dx = -options->reach_x; step->dx <= options->reach_x; step->dx++)
            for (routine.phase = 0; routine.phase < bs_phase_count(build, BS_WHOLE); routine.phase++, entry++)
                if (can_happen(build, &routine) && add_move(build, routine))
                    *entry = build->routines.count;
}

static void number_blocks(const bs_raster_build *build, int frames, bs_moves *moves) {
    const bs_raster_options *options = &build->options;
    moves->block_entries =
        (2 * options->reach_x + 1) * (2 * options->reach_y + 1) * bs_phase_count(build, BS_WHOLE);
    moves->blocks = bs_alloc((size_t)frames * (size_t)frames, sizeof *moves->blocks);
    for (int pair = 0; pair < frames * frames; pair++) {
        bool wanted = likelihood(frames, pair / frames, pair % frames);
        moves->blocks[pair] = wanted ? moves->block_count : BS_NO_BLOCK;
        moves->block_count += wanted;
    }
}

bool bs_list_moves(bs_raster_build *build, bs_diagnostics *diagnostics) {
    size_t total = 0;
    for (size_t i = 0; i < build->art.sprites.count; i++) {
        const bs_sprite *sprite = &build->art.sprites.at[i];
        bs_moves *moves = &build->by_sprite[i].moves;
        int frames = (int)sprite->frames.count;
        if (frames > BS_MOST_MOVING_FRAMES)
            return bs_bad_input(diagnostics, "%s: has %d frames, and --move takes %d. Split it with --crop.",
                                sprite->source, frames, BS_MOST_MOVING_FRAMES);
        number_blocks(build, frames, moves);
        size_t entries = (size_t)moves->block_count * (size_t)moves->block_entries;
        total += entries;
        if (total > BS_MOST_MOVES)
            return bs_bad_input(diagnostics,
                                "%s: this brings --move to %zu routines, over the limit of %d. Shorten the "
                                "step, or compile fewer frames at once.",
                                sprite->source, total, BS_MOST_MOVES);
        moves->entries = bs_alloc(entries, sizeof *moves->entries);
        for (int pair = 0; pair < frames * frames; pair++) {
            bs_raster_routine routine = {.sprite = sprite,
                                         .frame_number = pair / frames,
                                         .action = build->options.actions[BS_MOVE] ? BS_MOVE : BS_UNCOVER,
                                         .step.to_frame = pair % frames};
            if (moves->blocks[pair] != BS_NO_BLOCK)
                add_block(build, routine, &moves->entries[moves->blocks[pair] * moves->block_entries]);
        }
    }
    return true;
}

// ---- Choosing ----

// A routine with its aliases, which come free with it.
typedef struct {
    size_t number, bytes;
    int64_t saving; // over the slow way, weighed by likelihood
} offer;

static int compare_offers(const void *first, const void *second) {
    const offer *a = first;
    const offer *b = second;
    double order = (double)b->saving * (double)a->bytes - (double)a->saving * (double)b->bytes;
    if (order != 0)
        return order < 0 ? -1 : 1;
    return a->number < b->number ? -1 : 1;
}

static int64_t cost_of(const bs_raster_build *build, const bs_raster_routine *routine) {
    return routine ? build->back_end->estimate(build, bs_original(routine)).cost : 0;
}

static int64_t saving_of(const bs_raster_build *build, const bs_raster_routine *move) {
    const bs_sprite *sprite = move->sprite;
    int64_t slow = cost_of(build, bs_find_routine(build, sprite, move->frame_number, BS_WHOLE,
                                                  bs_slow_wipe(build), move->phase));
    if (move->action == BS_MOVE) {
        int phase = (move->phase + move->step.dx) & (build->screen.alignments[BS_WHOLE] - 1);
        slow += cost_of(build, bs_find_routine(build, sprite, move->step.to_frame, BS_WHOLE, BS_DRAW, phase));
    }
    return (slow - cost_of(build, move)) *
           likelihood((int)sprite->frames.count, move->frame_number, move->step.to_frame);
}

// What --max-bytes leaves once every other routine is at its fastest.
static size_t room_for_moves(const bs_raster_build *build) {
    if (!build->request->max_bytes)
        return SIZE_MAX;
    size_t room = (size_t)build->request->max_bytes;
    for (size_t i = 0; i < build->first_step; i++)
        if (!build->routines.at[i].alias_of) {
            size_t bytes = build->back_end->estimate(build, &build->routines.at[i]).bytes;
            room -= BS_MIN(room, bytes);
        }
    return room;
}

// Closes the gaps in the list, and in all that points into it.
void bs_keep_moves(bs_raster_build *build, const bool *chosen) {
    bs_raster_routine *routines = build->routines.at;
    size_t *new_numbers = bs_alloc(build->routines.count + 1, sizeof *new_numbers); // from 1, as in a table
    size_t kept = build->first_step;
    for (size_t i = build->first_step; i < build->routines.count; i++) {
        bs_raster_routine routine = routines[i];
        size_t original = routine.alias_of ? (size_t)(routine.alias_of - routines) : i;
        if (!chosen[original]) {
            build->back_end->free_code(routine.code);
            free(routine.code);
            continue;
        }
        if (routine.alias_of)
            routine.alias_of = &routines[new_numbers[original + 1] - 1];
        routines[kept++] = routine;
        new_numbers[i + 1] = kept;
    }
    build->routines.count = kept;
    for (size_t i = 0; i < build->art.sprites.count; i++) {
        bs_moves *moves = &build->by_sprite[i].moves;
        for (int entry = 0; entry < moves->block_count * moves->block_entries; entry++)
            moves->entries[entry] = new_numbers[moves->entries[entry]];
    }
    free(new_numbers);
}

void bs_choose_moves(bs_raster_build *build) {
    const bs_raster_routine *moves = build->routines.at + build->first_step;
    size_t count = build->routines.count - build->first_step;
    offer *offers = bs_alloc(count, sizeof *offers);
    for (size_t i = 0; i < count; i++) {
        offers[i].number = build->first_step + i;
        offers[i].bytes =
            moves[i].alias_of ? 1 : BS_MAX(build->back_end->estimate(build, &moves[i]).bytes, 1);
        offers[bs_original(&moves[i]) - moves].saving += saving_of(build, &moves[i]);
    }
    qsort(offers, count, sizeof *offers, compare_offers);

    bool *chosen = bs_alloc(build->routines.count, sizeof *chosen);
    size_t room = room_for_moves(build);
    for (const offer *each = offers; each < offers + count; each++)
        if (each->saving > 0 && each->bytes <= room) {
            chosen[each->number] = true;
            room -= each->bytes;
        }
    bs_keep_moves(build, chosen);
    free(chosen);
    free(offers);
}
