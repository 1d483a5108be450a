// Runs every routine on several backgrounds and at several places, and takes its figures from those runs.
#include "targets/iigs/plain.h"
#include "targets/iigs/story.h"
#include "targets/routines.h"

enum { CLOCK_PHASES = 20, CLOCK_PHASE_STEP = 47, WHOLE_TRIALS = 6, CLIPPING_TRIALS = 24 };

typedef struct {
    const iigs_build *build;
    bs_result *result;
    iigs_rig **rigs; // one for each worker
} prover;

static const iigs_area whole_screen = {0, 0, IIGS_ROW_BYTES, IIGS_HEIGHT};

static bool fits_screen(const iigs_routine *routine) {
    return routine->plan.width <= IIGS_ROW_BYTES;
}

// The first trial is at the top left, the second at the bottom right, and the rest anywhere.
static void place_whole(iigs_trial *trial, int number, bs_random *random) {
    int columns = BS_MAX(IIGS_ROW_BYTES - trial->routine->plan.width, 0),
        rows = IIGS_HEIGHT - trial->routine->plan.height;
    trial->window = whole_screen;
    trial->column = number < 2 ? number * columns : bs_random_below(random, columns + 1);
    trial->row = number < 2 ? number * rows : bs_random_below(random, rows + 1);
}

// Across the low edge, inside or across the high edge; now and then just or far outside.
static int place_on_axis(int low, int high, int size, int where, bs_random *random) {
    int overlap = bs_random_below(random, size + 2) - (bs_random_below(random, 8) ? 1 : 300);
    return where == 0 ? low - size + overlap : where == 1 ? (low + high - size) / 2 : high - overlap;
}

static void place_across_edges(iigs_trial *trial, int number, bs_random *random) {
    const iigs_plan *plan = &trial->routine->plan;
    bool any_edge = trial->routine->style == IIGS_CLIPPED;
    place_whole(trial, number, random);
    iigs_area *window = &trial->window;
    if (number % 2) {
        window->top = bs_random_below(random, IIGS_HEIGHT);
        window->bottom = window->top + 1 + bs_random_below(random, IIGS_HEIGHT - window->top);
    }
    if (number % 2 && any_edge) {
        window->left = bs_random_below(random, IIGS_ROW_BYTES);
        window->right = window->left + 1 + bs_random_below(random, IIGS_ROW_BYTES - window->left);
    }
    trial->row = place_on_axis(window->top, window->bottom, plan->height, number % 3, random);
    if (any_edge)
        trial->column = place_on_axis(window->left, window->right, plan->width, number / 3 % 3, random);
}

static uint32_t partner_of(const iigs_build *build, const iigs_routine *routine) {
    int step = routine->action == IIGS_SAVE ? 1 : -1;
    const iigs_routine *other = routine + step;
    while (other->action == routine->action || other->phase != routine->phase)
        other += step;
    return bs_w65_symbol_value(&build->program, other->name);
}

static void take_preview(const iigs_rig *rig, const iigs_trial *trial, bs_picture *preview) {
    const bs_frame *frame = trial->routine->frame;
    *preview = bs_picture_new(frame->width, frame->height);
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            if (bs_frame_pixel(frame, x, y) != BS_CLEAR)
                preview->pixels[y * frame->width + x] =
                    BS_OPAQUE | rig->build->art.palette.at[bs_iigs_shown_pixel(rig, trial, x, y)].rgb;
}

// Where the direct page happens to begin on a page boundary it saves cycles, so the slowest place counts.
// Time is the mean over starts at different phases of the two clocks.
static void measure(iigs_rig *rig, const iigs_trial *slowest, bs_routine *figures, bs_story *story) {
    iigs_timing timing = {0}, plain = {0};
    uint64_t ticks = 0, body_ticks = 0;
    bs_iigs_run_trial(rig, slowest, &timing);
    iigs_call call = bs_iigs_trial_call(rig, slowest);
    for (int phase = 0; phase < CLOCK_PHASES; phase++) {
        call.ticks = (uint64_t)phase * CLOCK_PHASE_STEP;
        bs_iigs_rig_call(rig, &call, &timing);
        ticks += timing.ticks;
        body_ticks += timing.body_ticks;
    }
    const iigs_plan *plan = &slowest->routine->plan;
    bool has_room = slowest->routine->action < IIGS_SAVE || plan->width * plan->height <= IIGS_MOST_SAVED;
    if (fits_screen(slowest->routine) && has_room && bs_iigs_run_plain(rig, *slowest, &plain))
        figures->gain = (double)plain.ticks * CLOCK_PHASES / (double)ticks;
    figures->cycles = (long)timing.cycles;
    figures->figures[0] = (double)timing.body_cycles;
    figures->figures[1] = bs_iigs_microseconds((double)body_ticks / CLOCK_PHASES);
    if (story) {
        story->plain_cost = figures->gain > 0 ? (double)plain.cycles : 0;
        bs_iigs_tell_story(rig, *slowest, story);
    }
}

static char *prove_routine(void *context, size_t index, int worker, size_t *failed) {
    (void)failed;
    const prover *prove = context;
    const iigs_build *build = prove->build;
    const iigs_routine *routine = &build->routines.at[index];
    iigs_rig *rig = prove->rigs[worker] = prove->rigs[worker] ? prove->rigs[worker] : bs_iigs_rig_new(build);
    iigs_trial trial = {routine, bs_w65_symbol_value(&build->program, routine->name),
                        routine->action >= IIGS_SAVE ? partner_of(build, routine) : 0,
                        .standalone = build->options.mr_sprite};
    iigs_trial slowest = trial;
    bs_random random = {(uint64_t)routine->phase};
    uint64_t most_cycles = 0;
    for (int number = 0; number < (routine->style == IIGS_WHOLE ? WHOLE_TRIALS : CLIPPING_TRIALS); number++) {
        iigs_timing timing;
        (number < WHOLE_TRIALS ? place_whole : place_across_edges)(&trial, number, &random);
        trial.fill = number == 0 ? 0x00 : number == 1 ? 0xFF : -1;
        trial.seed = (uint64_t)number;
        if (!bs_iigs_run_trial(rig, &trial, &timing))
            break;
        if (index == 0 && number == 0)
            take_preview(rig, &trial, &prove->result->preview);
        if (number < WHOLE_TRIALS && timing.cycles > most_cycles) {
            most_cycles = timing.cycles;
            slowest = trial;
        }
    }
    if (!rig->fault)
        measure(rig, &slowest, &prove->result->routines.at[index],
                build->request->wants_stories ? &prove->result->stories.at[index] : NULL);
    prove->result->routines.at[index].verified = !rig->fault;
    char *fault = rig->fault ? bs_format("%s", rig->fault) : NULL;
    if (fault) { // the machine's memory can no longer be trusted
        bs_iigs_rig_free(rig);
        prove->rigs[worker] = NULL;
    }
    return fault;
}

static long floor_of(const iigs_build *build, const iigs_routine *routine) {
    if (routine->style != IIGS_CLIPPED)
        return bs_iigs_floor(&routine->plan);
    iigs_plan plan =
        bs_iigs_plan(routine->frame, routine->phase, routine->action, build->art.erase, BS_CLEAR, NULL);
    long floor = bs_iigs_floor(&plan);
    free(plan.cells);
    return floor;
}

bool bs_iigs_prove(const iigs_build *build, bs_result *result, bs_diagnostics *diagnostics) {
    size_t count = build->routines.count, workers = (size_t)bs_worker_count(&build->request->workers);
    prover prove = {build, result, bs_alloc(workers, sizeof(void *))};
    BS_EACH(const iigs_routine, routine, build->routines)
        bs_add_routine(build->request, result,
                       (bs_routine){
                           .name = routine->name,
                           .source = routine->sprite->source,
                           .kind = bs_iigs_kind(routine->action, routine->style),
                           .same_as = routine->twin ? routine->twin->name : NULL,
                           .frame = bs_iigs_frame_number(routine),
                           .phase = routine->phase,
                           .bytes = (long)routine->bytes,
                           .floor = floor_of(build, routine),
                       });
    bool proved = bs_run_proofs(build->request, result, count, prove_routine, &prove, diagnostics);
    for (size_t i = 0; i < workers; i++)
        bs_iigs_rig_free(prove.rigs[i]);
    free(prove.rigs);
    return proved;
}
