// Runs every routine on libmgba, and takes its figures from those runs.
#include "targets/gba/trial.h"
#include "targets/routines.h"

enum { RANDOM_TRIALS = 2, CLIPPING_TRIALS = 12 };

typedef struct {
    const gba_build *build;
    const gba_emulator *emulator;
    gba_rig *rigs; // one for each worker, opened when first needed
    bs_result *result;
    size_t *first_rows; // of each routine in the result
    int *save_bytes;    // by sprite
} prover;

// The first place from `at` on, or else the last before it, where the origin has this phase and the frame
// fits.
static int align(const gba_build *build, const bs_frame *frame, int at, int phase) {
    int step = build->options.phases, x = at + ((phase - at) & (step - 1));
    return x - frame->origin_x + frame->width > GBA_WIDTH && x - step >= frame->origin_x ? x - step : x;
}

// The first two trials are in the corners. Later ones go anywhere, and at last across the edges of a window.
static gba_trial choose_trial(gba_rig *rig, const gba_routine *routine, int phase, int number) {
    const gba_options *options = &rig->build->options;
    const bs_frame *frame = routine->frame;
    bs_random *random = &rig->random;
    int across = GBA_WIDTH - frame->width, down = GBA_HEIGHT - frame->height;
    int left = number < 2 ? number * across : bs_random_below(random, across + 1);
    int top = number < 2 ? number * down : bs_random_below(random, down + 1);
    gba_trial trial = {
        routine, .page = GBA_VRAM, {0, GBA_WIDTH, 0, GBA_HEIGHT}, number < 2 ? number * 0xFF : -1};
    if (options->screen && number % 2)
        trial.page = options->mode == 4 ? GBA_SECOND_PAGE : GBA_VRAM + 0x1000;
    if (number >= 2 + RANDOM_TRIALS) {
        gba_window *window = &trial.window;
        if (number % 3)
            *window = (gba_window){bs_random_below(random, 100), GBA_WIDTH - bs_random_below(random, 100),
                                   bs_random_below(random, 75), GBA_HEIGHT - bs_random_below(random, 75)};
        if (routine->style == GBA_CLIPPED && number & 4)
            left =
                (number & 1 ? window->left : window->right) + 1 - bs_random_below(random, frame->width + 3);
        top = (number & 2 ? window->top : window->bottom) + 1 - bs_random_below(random, frame->height + 3);
    }
    trial.x = left + frame->origin_x;
    trial.y = top + frame->origin_y;
    if (routine->style != GBA_CLIPPED)
        trial.x = align(rig->build, frame, trial.x, phase);
    return trial;
}

// Video memory takes a cycle a halfword, and EWRAM three.
static long floor_of(const gba_build *build, const gba_routine *routine) {
    long bytes = 0;
    for (int i = 0; i < routine->frame->width * routine->frame->height; i++)
        bytes += routine->frame->pixels[i] == BS_CLEAR ? 0 : build->options.pixel_bytes;
    return (bytes + 1) / 2 * (routine->action > GBA_ERASE ? 4 : 1);
}

static char *describe(const gba_rig *rig, const gba_trial *trial) {
    if (trial->bad_x < 0)
        return bs_format("at (%d, %d), %s", trial->x, trial->y, rig->failure);
    return bs_format("at (%d, %d), %s: (%d, %d) of the frame", trial->x, trial->y, rig->failure, trial->bad_x,
                     trial->bad_y);
}

static char *prove_phase(prover *prove, gba_rig *rig, size_t index, int phase, long plain) {
    const gba_routine *routine = &prove->build->routines.at[index];
    const bs_frame *frame = routine->frame;
    size_t row = prove->first_rows[index] + (size_t)phase;
    bs_routine *figures = &prove->result->routines.at[row];
    int trials = 2 + RANDOM_TRIALS + (routine->style == GBA_WHOLE ? 0 : CLIPPING_TRIALS);
    // Shared code has its full proof under its first name.
    for (int number = 0; number < (routine->same_as ? 1 : trials); number++) {
        gba_trial trial = choose_trial(rig, routine, phase, number);
        trial.save_bytes = prove->save_bytes[routine->sprite - prove->build->art.sprites.at];
        if (number == 0 && row == 0)
            trial.seen = &prove->result->preview;
        if (number == 0 && prove->build->request->wants_stories) {
            trial.story = &prove->result->stories.at[row];
            *trial.story = (bs_story){0, 0, (float)frame->width, (float)frame->height, (double)plain};
        }
        if (!bs_gba_run_trial(rig, &trial))
            return describe(rig, &trial);
        if (number == 0) {
            figures->cycles = trial.cycles;
            figures->figures[0] = (double)trial.body_cycles;
        }
    }
    figures->gain = (double)plain / (double)figures->cycles;
    figures->verified = true;
    return NULL;
}

static char *prove_routine(void *context, size_t index, int worker, size_t *failed) {
    prover *prove = context;
    const gba_routine *routine = &prove->build->routines.at[index];
    gba_rig *rig = &prove->rigs[worker];
    if (!rig->core)
        bs_gba_open_rig(rig, prove->build, prove->emulator);
    rig->random = (bs_random){index};
    long plain = routine->action <= GBA_ERASE ? bs_gba_rig_plain_cost(rig, routine->frame) : 0;
    char *failure = NULL;
    for (int phase = 0; phase < routine->phases && !failure; phase++) {
        failure = prove_phase(prove, rig, index, phase, plain);
        *failed = prove->first_rows[index] + (size_t)phase;
    }
    if (rig->failure) { // it may have been left in any state
        bs_gba_close_rig(rig);
        rig->core = NULL;
    }
    return failure;
}

static void list_rows(const gba_build *build, const gba_routine *routine, bs_result *result) {
    const gba_routine *code = routine->same_as ? routine->same_as : routine;
    for (int phase = 0; phase < routine->phases; phase++)
        bs_add_routine(build->request, result,
                       (bs_routine){
                           .name = routine->names[phase],
                           .source = routine->sprite->source,
                           .kind = routine->kind,
                           .same_as = routine->same_as ? code->names[phase] : NULL,
                           .frame = gba_frame_number(routine),
                           .phase = phase,
                           .bytes = 4 * (long)bs_gba_version(code, code->method, phase)->code.count,
                           .floor = floor_of(build, routine),
                           .memory = code->section == ARM_IN_IWRAM ? "iwram" : "rom",
                           .approximate = code->section != ARM_IN_IWRAM,
                       });
}

bool bs_gba_prove(const gba_build *build, bs_result *result, bs_diagnostics *diagnostics) {
    const gba_emulator *emulator = bs_gba_load_emulator(diagnostics);
    if (!emulator)
        return false;
    size_t count = build->routines.count, workers = (size_t)bs_worker_count(&build->request->workers);
    prover prove = {build,
                    emulator,
                    bs_alloc(workers, sizeof(gba_rig)),
                    result,
                    bs_alloc(count, sizeof(size_t)),
                    bs_alloc(build->art.sprites.count, sizeof(int))};
    for (size_t i = 0; i < build->art.sprites.count && build->options.actions[GBA_SAVE]; i++)
        prove.save_bytes[i] = bs_gba_save_bytes(build, &build->art.sprites.at[i]);
    for (size_t i = 0; i < count; i++) {
        prove.first_rows[i] = result->routines.count;
        list_rows(build, &build->routines.at[i], result);
    }
    result->preview = bs_picture_new(build->routines.at->frame->width, build->routines.at->frame->height);
    bool good = bs_run_proofs(build->request, result, count, prove_routine, &prove, diagnostics);
    for (size_t i = 0; i < workers; i++)
        bs_gba_close_rig(&prove.rigs[i]);
    free(prove.save_bytes);
    free(prove.first_rows);
    free(prove.rigs);
    return good;
}
