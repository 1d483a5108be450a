// The debugger after ten minutes of play: a step back, the memory that history takes, and its speed.
#include "debug/debugger.h"
#include "bench.h"

#include <time.h>

enum { PLAYED_SECONDS = 600, WATCHED_SECONDS = 5, STEPS = 20 };

typedef struct {
    bs_debugger *debugger;
    bs_replay replay; // which is played over and over
    bs_diagnostics diagnostics;
} subject;

static double processor_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void play(subject *game, double seconds) {
    stop_if(!bs_begin_motion(game->debugger, BS_CONTINUE, false, &game->diagnostics), &game->diagnostics);
    while (seconds > 0) {
        if (!bs_replay_input(&game->replay))
            game->replay.step = 0;
        if (!bs_go_on(game->debugger, bs_replay_input(&game->replay)))
            bs_report(&game->diagnostics, BS_CHECK_FAILED, "%s stopped by itself", game->debugger->path);
        stop_if(game->diagnostics.status != BS_OK, &game->diagnostics);
        if (!game->debugger->machine->loading)
            bs_replay_advance(&game->replay);
        seconds -= game->debugger->machine->seconds;
    }
    bs_pause(game->debugger);
}

// In milliseconds.
static double slowest_step_back(subject *game, bs_motion motion) {
    double slowest = 0;
    for (int step = 0; step < STEPS; step++) {
        double began = processor_seconds();
        stop_if(!bs_begin_motion(game->debugger, motion, true, &game->diagnostics), &game->diagnostics);
        while (bs_go_on(game->debugger, &(bs_input){0})) {
        }
        slowest = BS_MAX(slowest, 1000 * (processor_seconds() - began));
    }
    return slowest;
}

// Neither is ever hit, so every instruction and every access is looked at.
static double speed_when_watched(subject *game) {
    stop_if(!bs_add_breakpoint(game->debugger, "*2", NULL, &game->diagnostics) ||
                !bs_add_watchpoint(game->debugger, BS_WATCH_CHANGE, "$7FFFFE", 0, NULL, &game->diagnostics),
            &game->diagnostics);
    double began = processor_seconds();
    play(game, WATCHED_SECONDS);
    return WATCHED_SECONDS / (processor_seconds() - began);
}

static void measure(const char *name, const char *extension) {
    char *image = bs_format(BUILD_DIR "/games/%s/%s.%s", name, name, extension);
    char *replay = bs_format(SOURCE_DIR "/games/%s/stress.replay", name);
    bs_settings settings = {0};
    bs_settings_set(&settings, "read-only", "");
    subject game = {0};
    game.debugger = bs_open_debugger(image, &settings, &game.diagnostics);
    stop_if(!game.debugger || !bs_read_replay(replay, &game.replay, &game.diagnostics), &game.diagnostics);
    play(&game, PLAYED_SECONDS);
    size_t history = bs_history_bytes(&game.debugger->time);
    double by_instruction = slowest_step_back(&game, BS_STEP_INSTRUCTION),
           by_line = slowest_step_back(&game, BS_STEP_INTO);
    printf("  %-8s %5.1f ms %5.1f ms %5zu MB %6.1f times\n", name, by_instruction, by_line, history >> 20,
           speed_when_watched(&game));
    bs_close_debugger(game.debugger);
    bs_settings_free(&settings);
    free(game.replay.steps.at);
    free(replay);
    free(image);
}

void bench_debugger(void) {
    puts("The debugger after ten minutes of play, in processor time: the slowest step back by instruction "
         "and by line\n"
         "(must be 50 ms), history (256 MB), and speed with a breakpoint and a watchpoint (real speed)");
    measure("rocks", "po");
    measure("girders", "vec");
    measure("hopper", "gba");
    measure("lander", "S68");
}
