// The work in a pass of each of Skimmer's zones.
#include "bench.h"

#include "games/skimmer/world.h"
#include "machines/machine.h"
#include "player/replay.h"

typedef struct {
    bs_machine *machine;
    uint32_t zone_address, camera_address;
    struct {
        double passes, work, worst, refreshes;
    } zones[ZONES + 1];
} tally;

// The title's camera stays at 0.
static void count_pass(void *context, const bs_loop_pass *pass) {
    tally *count = context;
    if (pass->kind != BS_PASS_PLAYED || !bs_peek(count->machine, count->camera_address, 2))
        return;
    uint32_t zone = bs_peek(count->machine, count->zone_address, 1);
    count->zones[zone].passes++;
    count->zones[zone].work += pass->work;
    count->zones[zone].worst = BS_MAX(count->zones[zone].worst, pass->work);
    count->zones[zone].refreshes = pass->refreshes;
}

static void play(const char *name) {
    static const char *const zone_names[ZONES] = {"canyon", "sea", "cavern"};
    bs_diagnostics diagnostics = {0};
    bs_replay replay = {0};
    char *path = bs_format(SOURCE_DIR "/games/skimmer/%s.replay", name);
    bs_machine *machine =
        bs_open_machine(BUILD_DIR "/games/skimmer/skimmer.po", &(bs_settings){0}, true, &diagnostics);
    stop_if(!machine || !bs_read_replay(path, &replay, &diagnostics), &diagnostics);
    tally count = {.machine = machine,
                   .zone_address = bs_find_label(&machine->symbols, "_zone")->address,
                   .camera_address = bs_find_label(&machine->symbols, "_kit_scene_camera_x")->address};
    machine->pass_ended = count_pass;
    machine->spend_context = &count;
    for (const bs_input *input; (input = bs_replay_input(&replay));) {
        stop_if(!bs_run_frame(machine, input, &diagnostics), &diagnostics);
        if (!machine->loading)
            bs_replay_advance(&replay);
    }
    for (int zone = 0; zone < ZONES; zone++)
        printf("  %-7s %-7s %2.0f Hz, %4.0f passes: mean %5.2f ms, worst %5.2f ms\n", zone ? "" : name,
               zone_names[zone], 60 / count.zones[zone].refreshes, count.zones[zone].passes,
               count.zones[zone].work / count.zones[zone].passes / 1000, count.zones[zone].worst / 1000);
    const bs_statistics *run = &machine->statistics;
    bool is_steady = run->late_frames + run->torn_frames + run->flickered_frames == 0;
    printf("          late %d, torn %d, flickered %d: %s\n", (int)run->late_frames, (int)run->torn_frames,
           (int)run->flickered_frames, verdict(is_steady && count.zones[CAVERN].passes > 0));
    bs_close_machine(machine);
    bs_diagnostics_free(&diagnostics);
    free(replay.steps.at);
    free(path);
}

void bench_skimmer(void) {
    puts("Skimmer: work in a pass, which lasts 33.38 ms at 30 Hz and 16.69 ms at 60");
    play("win");
    play("stress");
}
