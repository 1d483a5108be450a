// Chooses which colours get indices 0 and 15. A lone pixel of either needs only an AND or an OR, or one
// TRB or TSB, and no other index is better than the next. The likeliest pairs are tried with a quick search.
#include "targets/iigs/build.h"
#include "targets/raster/routines.h"

enum { COLOURS = 16, MOST_CANDIDATES = 4, SAMPLE_PIXELS = 8192 };

typedef struct {
    const iigs_build *build;
    BS_VECTOR(const bs_frame *) sample;
    struct {
        int32_t new_index[COLOURS];
        int64_t cost;
    } orders[MOST_CANDIDATES * MOST_CANDIDATES + 1];
    size_t count;
} trials;

static void take_sample(trials *trial, int64_t *worth) {
    const bs_art *art = &trial->build->raster.art;
    size_t pixels = 0, seen = 0;
    BS_EACH(const bs_sprite, sprite, art->sprites)
        pixels += sprite->frames.count * (size_t)(sprite->frames.at->width * sprite->frames.at->height);
    BS_EACH(const bs_sprite, sprite, art->sprites)
        BS_EACH(const bs_frame, frame, sprite->frames)
            if (seen++ % (pixels / SAMPLE_PIXELS + 1) == 0)
                *BS_APPEND(trial->sample) = frame;
    bs_art_weigh_edges(art, trial->build->raster.options.aligned, worth);
}

static void move_colour(const bs_art *art, int32_t *new_index, int colour, int to) {
    for (int other = 0; other < COLOURS && !art->palette.at[to].pinned; other++)
        if (new_index[other] == to) {
            new_index[other] = new_index[colour];
            new_index[colour] = to;
            return;
        }
}

static void add_order(trials *trial, int as_15, int as_0) {
    int32_t *new_index = trial->orders[trial->count].new_index;
    for (int i = 0; i < COLOURS; i++)
        new_index[i] = i;
    if (as_0 >= 0)
        move_colour(&trial->build->raster.art, new_index, as_0, 0);
    if (as_15 >= 0)
        move_colour(&trial->build->raster.art, new_index, as_15, 15);
    for (size_t i = 0; i < trial->count; i++)
        if (memcmp(trial->orders[i].new_index, new_index, sizeof trial->orders[i].new_index) == 0)
            return;
    trial->count++;
}

static int64_t cost_of(const iigs_build *build, const bs_raster_routine *routine, const int32_t *new_index) {
    const bs_request *request = build->raster.request;
    iigs_prices prices = bs_iigs_goal_prices(request->goal);
    bs_raster_job job = bs_job_of(&build->raster, routine);
    iigs_plan plan = bs_iigs_plan(&job, new_index);
    iigs_body body = bs_iigs_cached_search(build, &plan, &prices, 0, request->effort / 3);
    bs_w65_free(&body.code);
    free(plan.cells);
    bs_raster_job_free(&job);
    return body.cost;
}

static void try_order(void *context, size_t index, int worker) {
    (void)worker;
    trials *trial = context;
    const bs_raster_build *raster = &trial->build->raster;
    for (bs_action action = 0; action < BS_ACTIONS; action++) {
        const bs_action_facts *facts = &bs_actions[action];
        if (!raster->options.actions[action] || bs_copies(facts->operation) || facts->steps)
            continue;
        for (size_t i = 0; i < trial->sample.count; i++)
            for (int phase = 0; phase < bs_phase_count(raster, BS_WHOLE); phase++) {
                bs_raster_routine routine = {.frame = trial->sample.at[i], .phase = phase, .action = action};
                trial->orders[index].cost += cost_of(trial->build, &routine, trial->orders[index].new_index);
            }
    }
}

// The movable colours that stand to gain most, best first.
static int list_candidates(const iigs_build *build, int64_t *worth, int *candidates) {
    int count = 0;
    for (; count < MOST_CANDIDATES; count++) {
        int best = -1;
        for (int colour = 0; colour < COLOURS; colour++)
            if (!build->raster.art.palette.at[colour].pinned && worth[colour] &&
                (best < 0 || worth[colour] > worth[best]))
                best = colour;
        if (best < 0)
            break;
        candidates[count] = best;
        worth[best] = 0;
    }
    return count;
}

bool bs_iigs_order_palette(bs_raster_build *raster, bs_diagnostics *diagnostics) {
    (void)diagnostics;
    iigs_build *build = (iigs_build *)raster;
    trials trial = {.build = build};
    int64_t worth[COLOURS] = {0};
    int candidates[MOST_CANDIDATES] = {-1, -1};
    take_sample(&trial, worth);
    int count = list_candidates(build, worth, candidates);
    add_order(&trial, candidates[0], candidates[1]);
    for (int first = 0; first < BS_MIN(count, 2) && raster->request->effort > 0; first++) {
        for (int second = 0; second < count; second++) {
            add_order(&trial, candidates[first], second == first ? -1 : candidates[second]);
            add_order(&trial, second == first ? -1 : candidates[second], candidates[first]);
        }
    }
    if (trial.count > 1)
        bs_run_tasks(&raster->request->workers, "ordering the palette", trial.count, try_order, &trial);
    size_t best = 0;
    for (size_t i = 1; i < trial.count; i++)
        if (trial.orders[i].cost < trial.orders[best].cost)
            best = i;
    bs_art_reorder_palette(&build->raster.art, trial.orders[best].new_index);
    free(trial.sample.at);
    return true;
}
