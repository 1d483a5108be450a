// The work in a frame of the EASy68K games, and how long they load at the slowest speed reported on Windows.
#include "bench.h"

#include "machines/machine.h"
#include "player/replay.h"

enum { MUST = 7500, AIM = 2500, TITLE_SECONDS = 3, LOADING_SECONDS = 6 };

typedef struct {
    bs_statistics statistics;
    double title, longest_loading; // seconds
    bool finished;
} outcome;

static outcome play_through(bs_machine *machine, bs_replay *replay, bs_diagnostics *diagnostics) {
    outcome run = {0};
    double waited = 0;
    for (const bs_input *input; (input = bs_replay_input(replay));) {
        if (!bs_run_frame(machine, input, diagnostics))
            return run;
        waited += machine->seconds;
        if (machine->loading)
            continue;
        if (run.title > 0)
            run.longest_loading = BS_MAX(run.longest_loading, waited);
        else
            run.title = waited;
        waited = 0;
        bs_replay_advance(replay);
    }
    run.statistics = machine->statistics;
    run.finished = true;
    return run;
}

static void play(const char *game, const char *name) {
    bs_strings paths = {0};
    bs_settings settings = {0};
    bs_diagnostics diagnostics = {0};
    bs_replay replay = {0};
    bs_settings_set(&settings, "speed", "300000");
    bs_machine *machine = bs_open_machine(bs_strings_add(&paths, BUILD_DIR "/games/%s/%s.S68", game, game),
                                          &settings, true, &diagnostics);
    outcome run = {0};
    if (machine && bs_read_replay(bs_strings_add(&paths, SOURCE_DIR "/games/%s/%s.replay", game, name),
                                  &replay, &diagnostics))
        run = play_through(machine, &replay, &diagnostics);
    const bs_statistics *frames = &run.statistics;
    if (run.finished)
        printf("  %-9s %-6s mean %4.0f, worst %4.0f; title %.2f s, longest loading %.2f s: %s\n", game, name,
               frames->total_work / (double)frames->passes, frames->most_work, run.title, run.longest_loading,
               verdict(frames->most_work <= MUST && !frames->late_frames && run.title <= TITLE_SECONDS &&
                       run.longest_loading <= LOADING_SECONDS));
    else
        printf("  %s: %s\n", diagnostics.error, verdict(false));
    if (machine)
        bs_close_machine(machine);
    free(replay.steps.at);
    bs_settings_free(&settings);
    bs_strings_free(&paths);
}

void bench_easy68k_games(void) {
    printf(
        "The EASy68K games at 300,000 instructions a second. A frame must be at most %d, aim %d; the title\n"
        "must come in %d s, and a terrain in %d s\n",
        MUST, AIM, TITLE_SECONDS, LOADING_SECONDS);
    play("vinyl", "win");
    play("vinyl", "stress");
    play("lander", "win");
    play("lander", "stress");
    play("touchdown", "win");
}
