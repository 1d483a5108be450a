// Runs every routine on several screens and at several places, and takes its figures from those runs.
#include "targets/raster/prove.h"

#include "targets/raster/back_end.h"
#include "targets/raster/moves.h"
#include "targets/raster/routines.h"
#include "targets/routines.h"

enum { WHOLE_TRIALS = 6, CLIPPING_TRIALS = 18, FAR_OUTSIDE = 300 };

typedef struct {
    const bs_raster_build *build;
    bs_result *result;
    bs_harness **harnesses; // one for each worker, opened when first needed
} prover;

// ---- Places ----

// The first x from `x` on that has the phase; or else the one before it, if only that keeps `last`.
static int align(int x, int phase, int alignment, int first, int last) {
    x += (phase - x) & (alignment - 1);
    return x > last && x - alignment >= first ? x - alignment : x;
}

void bs_place_trial(const bs_raster_build *build, bs_trial *trial, int place, bs_random *random) {
    const bs_screen *screen = &build->screen;
    bs_box box = trial->job->box;
    int across = screen->fixed ? 0 : BS_MAX(screen->width - bs_box_width(box), 0);
    int down = screen->fixed ? 0 : BS_MAX(screen->height - bs_box_height(box), 0);
    int left = place < 2 ? place * across : bs_random_below(random, across + 1);
    int top = place < 2 ? place * down : bs_random_below(random, down + 1);
    bs_style style = trial->routine->style;
    trial->x =
        align(left - box.left, trial->job->phase, screen->alignments[style], -box.left, across - box.left);
    trial->y = top - box.top;
    trial->window = style == BS_WHOLE ? BS_EVERYWHERE : bs_box_at(0, 0, screen->width, screen->height);
    trial->fill = place < 2 ? place : BS_RANDOM_FILL;
    trial->seed = bs_random_next(random);
}

// Across the low edge (0), inside (1) or across the high edge (2); now and then just or far outside.
static int place_on_axis(int low, int end, int size, int where, bs_random *random) {
    int overlap = bs_random_below(random, size + 2);
    overlap -= bs_random_below(random, 8) ? 1 : FAR_OUTSIDE;
    if (where == 1)
        return (low + end - size) / 2;
    return where == 0 ? low - size + overlap : end - overlap;
}

static void shrink_window(int *low, int *high, int step, bs_random *random) {
    int steps = (*high + 1) / step;
    int first = bs_random_below(random, steps);
    *low = first * step;
    *high = (first + 1 + bs_random_below(random, steps - first)) * step - 1;
}

// Every other trial has a random window. Together they meet each edge and each corner.
static void place_across_edges(const bs_raster_build *build, bs_trial *trial, int number, bs_random *random) {
    bs_box box = trial->job->box;
    bs_box *window = &trial->window;
    bool any_edge = trial->routine->style == BS_CLIPPED;
    bs_place_trial(build, trial, WHOLE_TRIALS, random);
    if (number % 2)
        shrink_window(&window->top, &window->bottom, 1, random);
    if (number % 2 && any_edge)
        shrink_window(&window->left, &window->right, build->screen.clip_alignment, random);
    trial->y =
        place_on_axis(window->top, window->bottom + 1, bs_box_height(box), number % 3, random) - box.top;
    if (!any_edge)
        return;
    int left = place_on_axis(window->left, window->right + 1, bs_box_width(box), number / 3 % 3, random);
    trial->x =
        align(left - box.left, trial->job->phase, build->screen.alignments[BS_CLIPPED], INT16_MIN, INT16_MAX);
}

// ---- One routine ----

// Gives the dearest of the trials that lie wholly on the screen.
static bs_trial try_places(bs_harness *harness, bs_trial trial, bs_picture *preview) {
    const bs_raster_build *build = harness->build;
    const bs_raster_routine *routine = trial.routine;
    bs_random random = {(uint64_t)(routine - build->routines.at)};
    bs_trial dearest = trial;
    int64_t most = -1;
    for (int place = 0; place < (build->screen.fixed ? 2 : WHOLE_TRIALS); place++) {
        bs_place_trial(build, &trial, place, &random);
        harness->seen = place == 0 ? preview : NULL;
        bs_run_trial(harness, &trial);
        if (harness->cost > most) {
            most = harness->cost;
            dearest = trial;
        }
    }
    if (build->screen.has_tables && !bs_actions[routine->action].steps) {
        bs_trial looked_up = trial;
        looked_up.route = BS_BY_TABLE;
        bs_run_trial(harness, &looked_up);
    }
    for (int number = 0; number < CLIPPING_TRIALS && routine->style != BS_WHOLE; number++) {
        place_across_edges(build, &trial, number, &random);
        bs_run_trial(harness, &trial);
    }
    return dearest;
}

// The code that calls routines is proved along with the first that it calls.
static void try_callers(bs_harness *harness, const bs_raster_routine *routine) {
    const bs_raster_build *build = harness->build;
    if (routine->style != BS_WHOLE)
        return;
    if (build->options.font && build->screen.prints[routine->action] && routine->frame_number == 0 &&
        routine->phase == 0)
        bs_prove_printer(harness, routine);
    if (bs_has_moves(build) && routine->action == BS_DRAW)
        bs_prove_mover(harness, routine);
}

static void take_trace(bs_harness *harness, bs_trial trial, int64_t plain_cost, bs_trace *trace) {
    *trace = (bs_trace){.width = (float)bs_box_width(trial.job->box),
                        .height = (float)bs_box_height(trial.job->box),
                        .plain_cost = (double)plain_cost};
    trial.fill = 0;
    harness->trace = trace;
    bs_run_trial(harness, &trial);
    harness->trace = NULL;
}

static char *prove_routine(void *context, size_t index, int worker, size_t *failed) {
    (void)failed;
    const prover *prove = context;
    const bs_raster_build *build = prove->build;
    const bs_raster_routine *routine = &build->routines.at[index];
    bs_routine *row = &prove->result->routines.at[index];
    if (!prove->harnesses[worker])
        prove->harnesses[worker] = bs_open_harness(build);
    bs_harness *harness = prove->harnesses[worker];

    bs_raster_job job = bs_job_of(build, routine);
    build->back_end->describe(build, routine, &job, row);
    bs_picture *preview = index == 0 ? &prove->result->preview : NULL;
    if (preview)
        *preview = bs_picture_new(routine->frame->width, routine->frame->height);
    bs_trial trial = try_places(harness, (bs_trial){.routine = routine, .job = &job}, preview);
    try_callers(harness, routine);
    if (!harness->fault) {
        int64_t plain_cost = build->back_end->harness->measure(harness, &trial, row);
        if (build->request->wants_traces)
            take_trace(harness, trial, plain_cost, &prove->result->traces.at[index]);
    }
    bs_raster_job_free(&job);

    row->verified = !harness->fault;
    if (row->verified)
        return NULL;
    char *fault = bs_format("%s", harness->fault);
    bs_close_harness(harness); // its memory can no longer be trusted
    prove->harnesses[worker] = NULL;
    return fault;
}

bool bs_prove_raster(const bs_raster_build *build, bs_result *result, bs_diagnostics *diagnostics) {
    BS_EACH(const bs_raster_routine, routine, build->routines)
        bs_add_routine(build->request, result,
                       (bs_routine){.name = routine->name,
                                    .source = routine->sprite->source,
                                    .kind = bs_kind_of(routine),
                                    .same_as = routine->alias_of ? routine->alias_of->name : NULL,
                                    .frame = routine->frame_number,
                                    .phase = routine->phase});
    size_t workers = (size_t)bs_worker_count(&build->request->workers);
    prover prove = {.build = build, .result = result, .harnesses = bs_alloc(workers, sizeof(void *))};
    bool proved =
        bs_run_proofs(build->request, result, build->routines.count, prove_routine, &prove, diagnostics);
    for (size_t i = 0; i < workers; i++)
        bs_close_harness(prove.harnesses[i]);
    free(prove.harnesses);
    return proved;
}
