// Turns a trial into a call as docs/iigs.md describes it, and times it.
#include "base/random.h"
#include "targets/iigs/plain.h"

enum { CLOCK_PHASES = 20, CLOCK_PHASE_STEP = 47 };

static uint32_t address_of(const iigs_harness *harness, const char *format, ...) BS_PRINTF(2, 3);
static uint32_t address_of(const iigs_harness *harness, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *name = bs_vformat(format, arguments);
    va_end(arguments);
    uint32_t address = bs_w65_symbol_value(&harness->build->program, name);
    free(name);
    return address;
}

static void set_word(iigs_harness *harness, const char *symbol, int value) {
    uint8_t *word = bs_iigs_memory(harness->bus, address_of(harness, "%s", symbol));
    word[0] = (uint8_t)value;
    word[1] = (uint8_t)(value >> 8);
}

static void set_window(iigs_harness *harness, bs_style style, bs_box window) {
    set_word(harness, "blit_clip_left", window.left / 2);
    set_word(harness, "blit_clip_top", window.top);
    set_word(harness, "blit_clip_right", (window.right + 1) / 2);
    set_word(harness, "blit_clip_bottom", window.bottom + 1);
    if (style == BS_CLIPPED && !harness->build->options.scene)
        set_word(harness, "blit_clip_buffer", (int)harness->save_buffer);
}

// Rounds down, to the left of the screen too.
static int column_of(int x) {
    return (x - (x & 1)) / 2;
}

static uint16_t screen_address(const bs_trial *trial) {
    return (uint16_t)(IIGS_SCREEN + trial->y * IIGS_ROW_BYTES + column_of(trial->x));
}

// A register that the convention does not mention holds noise.
static iigs_call direct_call(iigs_harness *harness, const bs_raster_routine *routine) {
    const bs_trial *trial = harness->shared.trial;
    uint64_t noise = bs_random_next(&(bs_random){trial->seed});
    iigs_call call = {.entry = address_of(harness, "%s", routine->name),
                      .a = screen_address(trial),
                      .x = (uint16_t)noise,
                      .y = (uint16_t)(noise >> 16),
                      .standalone = harness->build->options.mr_sprite};
    if (call.standalone) {
        call.y = call.a;
        call.a = (uint16_t)(noise >> 32);
    } else if (routine->style != BS_WHOLE) {
        set_window(harness, routine->style, trial->window);
        call.y = (uint16_t)trial->y;
        if (routine->style == BS_CLIPPED)
            call.a = (uint16_t)column_of(trial->x);
    } else if (bs_actions[routine->action].takes_buffer) {
        call.y = (uint16_t)harness->save_buffer;
    }
    return call;
}

static void go_by_table(const iigs_harness *harness, const bs_raster_routine *routine, iigs_call *call) {
    int index =
        routine->frame_number * bs_phase_count(harness->shared.build, routine->style) + routine->phase;
    call->entry = address_of(harness, "%s_%s_any", routine->sprite->name, bs_kind_of(routine));
    if (call->standalone)
        call->a = (uint16_t)index;
    else
        call->x = (uint16_t)(2 * index);
}

static void go_by_printer(const iigs_harness *harness, const bs_raster_routine *routine, iigs_call *call) {
    const char *text = harness->shared.trial->text;
    const char *sprite = routine->sprite->name;
    uint32_t place = harness->spare_bank + 0x1234;
    memcpy(bs_iigs_memory(harness->bus, place), text, strlen(text) + 1);
    call->entry = routine->action == BS_DRAW
                      ? address_of(harness, "%s_print", sprite)
                      : address_of(harness, "%s_print_%s", sprite, bs_kind_of(routine));
    call->x = (uint16_t)(place >> 16);
    call->y = (uint16_t)place;
    if (harness->shared.trial->inked) {
        call->entry = address_of(harness, "%s_print_in", sprite);
        call->x |= (uint16_t)(harness->shared.trial->ink << 8);
    }
}

static void go_by_mover(const iigs_harness *harness, const bs_raster_routine *routine, iigs_call *call) {
    const bs_trial *trial = harness->shared.trial;
    int old_place = trial->y * IIGS_WIDTH + trial->x;
    call->entry =
        address_of(harness, "%s_%s", routine->sprite->name, trial->route == BS_BY_MOVER ? "move" : "uncover");
    call->a = (uint16_t)(old_place + trial->step.dy * IIGS_WIDTH + trial->step.dx);
    call->x = (uint16_t)(routine->frame_number << 8 | trial->step.to_frame);
    call->y = (uint16_t)old_place;
}

int64_t bs_iigs_call_routine(bs_harness *shared, const bs_raster_routine *routine) {
    iigs_harness *harness = (iigs_harness *)shared;
    const bs_trial *trial = shared->trial;
    bs_operation operation = bs_actions[routine->action].operation;
    size_t saved_bytes = iigs_code_of(routine)->saved_bytes;
    iigs_call call = direct_call(harness, routine);
    switch (trial->route) {
    case BS_DIRECTLY: break;
    case BS_BY_TABLE: go_by_table(harness, routine, &call); break;
    case BS_BY_PRINTER: go_by_printer(harness, routine, &call); break;
    case BS_BY_MOVER:
    case BS_BY_UNCOVERER: go_by_mover(harness, routine, &call); break;
    case BS_PLAIN_WAY:
        saved_bytes = bs_iigs_load_plain_loop(harness, routine);
        call = (iigs_call){.entry = harness->spare_bank, .a = screen_address(trial)};
        break;
    }
    call.draws = operation != BS_SAVES;
    call.over_scenery = harness->build->options.scene && operation == BS_PAINTS;
    if (operation == BS_SAVES) {
        call.buffer = saved_bytes;
        bs_random_fill(&(bs_random){trial->seed}, bs_iigs_memory(harness->bus, harness->save_buffer),
                       saved_bytes);
    }
    iigs_timing timing = bs_iigs_call(harness, &call);
    if (routine == trial->routine) {
        harness->last_call = call;
        harness->last_timing = timing;
    }
    return (int64_t)timing.cycles;
}

static bool has_plain_way(const bs_trial *trial) {
    const bs_raster_job *job = trial->job;
    int bytes = (bs_box_width(job->box) + bs_iigs_shift(job->box, job->phase) + 1) / 2;
    bool has_room = !bs_actions[trial->routine->action].takes_buffer ||
                    bytes * bs_box_height(job->box) <= IIGS_MOST_SAVED;
    return bytes <= IIGS_ROW_BYTES && has_room;
}

// Where the direct page happens to begin on a page boundary it saves cycles, so the dearest place counts.
// Time is the mean over starts at different phases of the two clocks.
int64_t bs_iigs_measure(bs_harness *shared, bs_trial *trial, bs_routine *row) {
    iigs_harness *harness = (iigs_harness *)shared;
    bs_run_trial(shared, trial);
    iigs_call call = harness->last_call;
    iigs_timing timing = {0};
    uint64_t ticks = 0;
    uint64_t body_ticks = 0;
    for (int phase = 0; phase < CLOCK_PHASES; phase++) {
        call.ticks = (uint64_t)phase * CLOCK_PHASE_STEP;
        timing = bs_iigs_call(harness, &call);
        ticks += timing.ticks;
        body_ticks += timing.body_ticks;
    }
    row->cycles = (int32_t)timing.cycles;
    row->figures[0] = (double)timing.body_cycles;
    row->figures[1] = bs_iigs_microseconds((double)body_ticks / CLOCK_PHASES);

    bs_trial plain = *trial;
    plain.route = BS_PLAIN_WAY;
    if (!has_plain_way(trial) || !bs_run_trial(shared, &plain))
        return 0;
    row->gain = (double)harness->last_timing.ticks * CLOCK_PHASES / (double)ticks;
    return (int64_t)harness->last_timing.cycles;
}
