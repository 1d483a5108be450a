// Proves SPRITE_move and SPRITE_uncover. The job here is made from the art alone, as a whole scene before and
// after, and not from the jobs that the search was given: a mistake in those would show.
#include "targets/raster/moves.h"
#include "targets/raster/prove.h"

static int32_t scene_pixel(int32_t art, int32_t behind) {
    return art == BS_CLEAR ? behind : art;
}

static bs_raster_job scene_job(const bs_raster_build *build, const bs_raster_routine *draw,
                               bs_sprite_step step) {
    const bs_frame *next = &draw->sprite->frames.at[step.to_frame];
    bs_box box = bs_box_union(bs_frame_box(draw->frame), bs_box_moved(bs_frame_box(next), step.dx, step.dy));
    bool over_picture = build->options.actions[BS_UNCOVER];
    int32_t behind = over_picture ? BS_COPIED : build->art.background;
    bs_raster_job job = bs_raster_job_new(box, draw->phase);
    job.operation = over_picture ? BS_RESTORES : BS_PAINTS;
    job.margin = behind;
    for (int y = box.top; y <= box.bottom; y++)
        for (int x = box.left; x <= box.right; x++) {
            size_t i = bs_job_index(&job, x, y);
            job.before[i] = scene_pixel(bs_frame_at(draw->frame, x, y), behind);
            job.after[i] = scene_pixel(bs_frame_at(next, x - step.dx, y - step.dy), behind);
        }
    return job;
}

static bool is_on_screen(const bs_screen *screen, const bs_trial *trial) {
    bs_box box = bs_box_moved(trial->job->box, trial->x, trial->y);
    return box.left >= 0 && box.top >= 0 && box.right < screen->width && box.bottom < screen->height;
}

// SPRITE_uncover does the first half, so whatever the new frame covers is left open.
static void try_uncovering(bs_harness *harness, bs_trial trial, bs_raster_job *job) {
    const bs_frame *next = &trial.routine->sprite->frames.at[trial.step.to_frame];
    for (int y = job->box.top; y <= job->box.bottom; y++)
        for (int x = job->box.left; x <= job->box.right; x++)
            if (bs_frame_at(next, x - trial.step.dx, y - trial.step.dy) != BS_CLEAR)
                job->after[bs_job_index(job, x, y)] = BS_ANYTHING;
    trial.route = BS_BY_UNCOVERER;
    bs_run_trial(harness, &trial);
}

static void try_step(bs_harness *harness, const bs_raster_routine *draw, bs_sprite_step step,
                     bs_random *random) {
    const bs_raster_build *build = harness->build;
    if (build->options.aligned && step.dx % build->screen.alignments[BS_WHOLE])
        return;
    bs_raster_job job = scene_job(build, draw, step);
    bs_trial trial = {.routine = draw, .job = &job, .route = BS_BY_MOVER, .step = step};
    bs_place_trial(build, &trial, bs_random_below(random, 8), random);
    trial.fill = BS_RANDOM_FILL;
    if (is_on_screen(&build->screen, &trial) && bs_run_trial(harness, &trial) && job.operation == BS_RESTORES)
        try_uncovering(harness, trial, &job);
    bs_raster_job_free(&job);
}

bool bs_prove_mover(bs_harness *harness, const bs_raster_routine *draw) {
    const bs_raster_build *build = harness->build;
    const bs_moves *moves = bs_moves_of(build, draw->sprite);
    int reach_x = build->options.reach_x;
    int reach_y = build->options.reach_y;
    int alignment = build->screen.alignments[BS_WHOLE];
    int frames = (int)draw->sprite->frames.count;
    bs_random random = {(uint64_t)(draw - build->routines.at)};
    for (int to = 0; to < frames; to++) {
        bool has_block = moves->blocks[draw->frame_number * frames + to] != BS_NO_BLOCK;
        if (!has_block)
            try_step(harness, draw, (bs_sprite_step){.to_frame = to, .dx = alignment}, &random);
        for (int dy = -reach_y; dy <= reach_y && has_block; dy++)
            for (int dx = -reach_x; dx <= reach_x; dx++)
                try_step(harness, draw, (bs_sprite_step){.to_frame = to, .dx = dx, .dy = dy}, &random);
    }
    // Just beyond the table on each side, and well beyond it.
    int next = draw->frame_number + 1 < frames ? draw->frame_number + 1 : 0;
    int beyond_x = build->options.aligned ? (reach_x + alignment) & -alignment : reach_x + 1;
    for (int sign = -1; sign <= 1; sign += 2) {
        const bs_sprite_step steps[] = {
            {.to_frame = next, .dx = sign * beyond_x},
            {.to_frame = next, .dy = sign * (reach_y + 1)},
            {.to_frame = draw->frame_number, .dx = sign * 36, .dy = -sign * 21},
        };
        for (size_t i = 0; i < BS_COUNT(steps); i++)
            try_step(harness, draw, steps[i], &random);
    }
    return !harness->fault;
}
