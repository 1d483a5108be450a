// Moving a sprite on the IIGS, against wiping it and drawing it again with the same compiler's routines.
#include "bench.h"

#include "targets/iigs/harness.h"
#include "targets/raster/moves.h"
#include "targets/raster/routines.h"

#include <math.h>

enum { STEP_X = 2, STEP_Y = 1, X = 100, Y = 50, CLOCK_PHASES = 20, CLOCK_PHASE_STEP = 47 };

typedef struct {
    const char *title, *option, *value;
    double must, aim;
} scene;

typedef struct {
    double direct, looked_up, slow; // microseconds
} times;

typedef struct {
    const scene *behind;
    times *by_sprite;
} contest;

// From entry through return, as the mean over the phases of the clocks.
static double time_call(iigs_harness *harness, iigs_call call) {
    uint64_t ticks = 0;
    for (int phase = 0; phase < CLOCK_PHASES; phase++) {
        call.ticks = (uint64_t)phase * CLOCK_PHASE_STEP;
        ticks += bs_iigs_call(harness, &call).ticks;
    }
    if (harness->shared.fault)
        exit(1);
    return bs_iigs_microseconds((double)ticks / CLOCK_PHASES);
}

static double time_routine(iigs_harness *harness, const bs_raster_routine *routine) {
    return time_call(harness,
                     (iigs_call){.entry = bs_w65_symbol_value(&harness->build->program, routine->name),
                                 .a = IIGS_SCREEN + Y * IIGS_ROW_BYTES + X / 2,
                                 .draws = true});
}

// The compiler leaves out a move that is no faster than the slow way.
static const bs_raster_routine *find_move(const bs_raster_build *build) {
    for (size_t i = build->first_step; i < build->routines.count; i++)
        if (build->routines.at[i].step.dx == STEP_X && build->routines.at[i].step.dy == STEP_Y)
            return &build->routines.at[i];
    return NULL;
}

static times measure(const bs_raster_build *build) {
    const bs_sprite *sprite = build->art.sprites.at;
    const bs_raster_routine *move = find_move(build);
    iigs_harness *harness = (iigs_harness *)bs_open_harness(build);
    harness->shared.area = bs_box_at(0, 0, IIGS_WIDTH, IIGS_HEIGHT);
    double draw = time_routine(harness, bs_find_routine(build, sprite, 0, BS_WHOLE, BS_DRAW, 0));
    double wipe = time_routine(harness, bs_find_routine(build, sprite, 0, BS_WHOLE, bs_slow_wipe(build), 0));
    times taken = {.direct = wipe + draw, .slow = wipe + draw};
    if (move)
        taken.direct = time_routine(harness, move) + (move->action == BS_UNCOVER ? draw : 0);
    char *mover = bs_format("%s_move", sprite->name);
    taken.looked_up =
        time_call(harness, (iigs_call){.entry = bs_w65_symbol_value(&harness->build->program, mover),
                                       .a = (Y + STEP_Y) * IIGS_WIDTH + X + STEP_X,
                                       .y = Y * IIGS_WIDTH + X,
                                       .draws = true});
    free(mover);
    bs_close_harness(&harness->shared);
    return taken;
}

static void move_sprite(void *context, size_t sprite, int worker) {
    (void)worker;
    const contest *each = context;
    bs_strings inputs = {0};
    bs_settings settings = {0};
    bs_diagnostics diagnostics = {0};
    bs_result result = {0};
    bs_strings_add(&inputs, "%s/sprites/%s.png", corpus_folder(), baseline_text(sprite, "sprite"));
    bs_settings_set(&settings, "aligned", "");
    bs_settings_set(&settings, "move", "2,1");
    bs_settings_set(&settings, each->behind->option, each->behind->value);
    bs_request request = {
        .inputs = &inputs, .settings = &settings, .effort = BS_DEFAULT_EFFORT, .workers.threads = 1};
    bs_raster_build *build = bs_build_raster(&bs_iigs_back_end, &request, &diagnostics);
    if (!build || !bs_prove_raster(build, &result, &diagnostics)) {
        fprintf(stderr, "benchmark: %s\n", diagnostics.error);
        exit(1);
    }
    each->by_sprite[sprite] = measure(build);
    bs_raster_build_free(build);
    bs_result_free(&result);
    bs_diagnostics_free(&diagnostics);
    bs_settings_free(&settings);
    bs_strings_free(&inputs);
}

static void compare(const scene *behind) {
    size_t count = corpus_sprites();
    contest all = {.behind = behind, .by_sprite = bs_alloc(count, sizeof(times))};
    bs_run_tasks(&(bs_workers){0}, "", count, move_sprite, &all);
    times logs = {0};
    double worst = 0;
    double lookup = 0;
    for (const times *each = all.by_sprite; each < all.by_sprite + count; each++) {
        logs.direct += log(each->direct) / (double)count;
        logs.slow += log(each->slow) / (double)count;
        lookup += (each->looked_up - each->direct) / (double)count;
        worst = fmax(worst, each->direct / each->slow);
    }
    free(all.by_sprite);
    double ratio = exp(logs.direct - logs.slow);
    printf("  %-32s %6.0f %8.0f %6.3f %6.2f %5.2f %5.2f %7.0f  %s\n", behind->title, exp(logs.direct),
           exp(logs.slow), ratio, worst, behind->must, behind->aim, lookup, verdict(ratio <= behind->must));
}

void bench_iigs_moves(void) {
    static const scene scenes[] = {
        {.title = "a picture: restore and draw",
         .option = "restore",
         .value = "0x100000",
         .must = 0.70,
         .aim = 0.60},
        {.title = "a plain colour: erase and draw",
         .option = "background",
         .value = "0",
         .must = 0.65,
         .aim = 0.55},
    };
    if (!corpus_sprites())
        return;
    printf("IIGS: microseconds to move each of %zu sprites by (2, 1), and to look the step up\n"
           "  %-32s %6s %8s %6s %6s %5s %5s %7s\n",
           corpus_sprites(), "over, and the slow way", "move", "slow way", "ratio", "worst", "must", "aim",
           "look-up");
    for (size_t i = 0; i < BS_COUNT(scenes); i++)
        compare(&scenes[i]);
}
