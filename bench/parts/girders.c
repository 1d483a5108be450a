// Girders' frames, and where the cycles of the dearest crowded one go.
#include "bench.h"

#include "base/file.h"
#include "machines/machine.h"
#include "player/replay.h"

#define IMAGE BUILD_DIR "/games/girders/girders.vec"

// A part of the frame lasts from one of these labels to the next.
static const char *const parts[][2] = {{"kit_read_controller", "controller"},
                                       {"kit_begin_frame.sweep", "sweep, sound, hero's controls"},
                                       {"draw_stage", "scaffold"},
                                       {"draw_status", "score line"},
                                       {"draw_brute", "brute"},
                                       {"draw_cat", "cat"},
                                       {"draw_hero", "hero"},
                                       {"draw_hammers", "2 hammers"},
                                       {"draw_movers", "6 barrels, 3 flames"},
                                       {"draw_call", "HELP, or points"},
                                       {"kit_begin_frame", "loop"}};
enum { PARTS = BS_COUNT(parts), MOVERS = 9, MOVER_BYTES = 18 };

typedef struct {
    uint32_t starts[PARTS];
    size_t part;
    double costs[PARTS];
} tally;

static void spend(void *context, uint32_t address, double cost) {
    tally *frame = context;
    for (size_t i = 0; i < PARTS; i++)
        frame->part = address == frame->starts[i] ? i : frame->part;
    frame->costs[frame->part] += cost;
}

static uint32_t address_of(const bs_machine *machine, const char *symbol) {
    const bs_label *label = bs_find_label(&machine->symbols, symbol);
    if (!label) {
        fprintf(stderr, "Girders has no symbol %s\n", symbol);
        exit(1);
    }
    return label->address;
}

static bool is_set(const bs_machine *machine, const char *symbol, uint32_t offset) {
    uint32_t word = address_of(machine, symbol) + offset;
    return machine->type->peek(machine, word) | machine->type->peek(machine, word + 1);
}

static bool is_crowded(const bs_machine *machine) {
    bool crowded = is_set(machine, "hammer_places", 0) && is_set(machine, "hammer_places", 2);
    for (uint32_t i = 0; i < MOVERS && crowded; i++)
        crowded = is_set(machine, "movers", i * MOVER_BYTES);
    return crowded;
}

void bench_girders(void) {
    bs_diagnostics diagnostics = {0};
    bs_replay replay = {0};
    bs_buffer image = {0};
    bs_machine *machine = bs_open_machine(IMAGE, &(bs_settings){0}, true, &diagnostics);
    if (!machine || !bs_read_file(IMAGE, BS_MAX_IMAGE_BYTES, &image, &diagnostics) ||
        !bs_read_replay(SOURCE_DIR "/games/girders/stress.replay", &replay, &diagnostics)) {
        fprintf(stderr, "%s\n", diagnostics.error);
        exit(1);
    }
    tally frame = {{0}}, dearest = {{0}};
    for (size_t i = 0; i < PARTS; i++)
        frame.starts[i] = address_of(machine, parts[i][0]);
    machine->spend = spend;
    machine->spend_context = &frame;
    const bs_statistics *run = &machine->statistics;
    double most = 0;
    int crowded = 0;
    for (const bs_input *input;
         (input = bs_replay_input(&replay)) && bs_run_frame(machine, input, &diagnostics);) {
        if (!machine->loading)
            bs_replay_advance(&replay);
        if (is_crowded(machine)) {
            crowded++;
            dearest = run->last_work > most ? frame : dearest;
            most = BS_MAX(most, run->last_work);
        }
        memset(frame.costs, 0, sizeof frame.costs);
    }
    printf("Girders: %zu bytes. stress.replay, in cycles of a frame of 30000\n", image.size);
    printf("  mean %.0f, worst %.0f; %d late, %d rules broken; %d frames with every figure: %s\n",
           run->total_work / (double)run->passes, run->most_work, (int)run->late_frames,
           (int)run->rule_violations, crowded,
           verdict(!diagnostics.error && crowded && run->most_work <= machine->budget && !run->late_frames &&
                   !run->rule_violations));
    for (size_t i = 0; i < PARTS; i++)
        printf("  %-30s %6.0f\n", parts[i][1], dearest.costs[i]);
    printf("  %-30s %6.0f\n", "the dearest of those frames", most);
    bs_buffer_free(&image);
    free(replay.steps.at);
    bs_diagnostics_free(&diagnostics);
    bs_close_machine(machine);
}
