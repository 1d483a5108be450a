// The proof's machine: it makes each trial's call, and adds the trials that only EASy68K needs.
#include "base/random.h"
#include "targets/easy68k/build.h"
#include "targets/easy68k/runner.h"

enum { RANDOM_TRIALS = 4, RANDOM_RECTANGLES = 60, FAR = 20000 };

typedef struct {
    bs_harness base;
    const easy_build *build;
    easy_runner runner;
} easy_harness;

// As students write it. A0 points to a long for each pixel, which is negative for a clear one.
// D3 and D4 are x and y, and D1 and D2 the width and the height.
static const char plain_loop[] =
    " move.w d1,a1\n add.w d3,a1\n move.w d2,d6\n add.w d4,d6\n move.w d3,d7\n"
    "row move.w d7,d3\n"
    "pixel move.l (a0)+,d1\n bmi.s clear\n"
    " moveq #80,d0\n trap #15\n move.w d3,d1\n move.w d4,d2\n moveq #82,d0\n trap #15\n"
    "clear addq.w #1,d3\n cmp.w a1,d3\n blt.s pixel\n"
    " addq.w #1,d4\n cmp.w d6,d4\n blt.s row\n rts\n";

static void open_harness(bs_harness *base) {
    easy_harness *harness = (easy_harness *)base;
    harness->build = (const easy_build *)base->build;
    bs_easy_open_runner(&harness->runner, &harness->build->program);
    harness->runner.context = base;
    bs_assembly plain = {0};
    bs_diagnostics none = {0};
    if (bs_easy_assemble(&(easy_program){0}, plain_loop, &plain, &none))
        memcpy(harness->runner.cpu->memory + EASY_SPARE_CODE, plain.segments.at->bytes.data,
               plain.segments.at->bytes.size);
    bs_assembly_free(&plain);
    bs_diagnostics_free(&none);
}

static void close_harness(bs_harness *base) {
    bs_easy_close_runner(&((easy_harness *)base)->runner);
}

// The canvas is only as large as the trial's area, wherever that is.
static void put(bs_harness *base, bs_plane plane, const uint32_t *pixels) {
    easy_runner *runner = &((easy_harness *)base)->runner;
    if (plane == BS_ON_BACKGROUND) {
        runner->background = pixels;
        return;
    }
    bs_picture_free(&runner->canvas.bitmap);
    runner->canvas.bitmap = bs_picture_new(bs_box_width(base->area), bs_box_height(base->area));
    runner->left = base->area.left;
    runner->top = base->area.top;
    runner->allowed = base->area;
    bs_easy_put_pixels(runner, pixels);
}

static void get(bs_harness *base, uint32_t *pixels) {
    bs_easy_get_pixels(&((easy_harness *)base)->runner, pixels);
}

// ---- Calls ----

// The plain way to move a sprite is to paint what it left and what it now covers.
static bool plain_way_paints(const bs_harness *base, int x, int y) {
    const bs_raster_job *job = base->trial->job;
    int32_t after = bs_job_after(job, x, y);
    bool stays_bare = after == base->build->art.background && after == bs_job_before(job, x, y);
    return after >= 0 && !(base->trial->routine->action == BS_MOVE && stays_bare);
}

static char *run_plain_loop(easy_harness *harness) {
    const bs_trial *trial = harness->base.trial;
    bs_m68000 *cpu = harness->runner.cpu;
    bs_box area = harness->base.area;
    uint32_t address = EASY_SPARE_DATA;
    for (int y = area.top - trial->y; y <= area.bottom - trial->y; y++)
        for (int x = area.left - trial->x; x <= area.right - trial->x; x++) {
            bool paints = plain_way_paints(&harness->base, x, y);
            bs_m68_poke(cpu, address,
                        paints ? easy_colour(&harness->base.build->art, bs_job_after(trial->job, x, y))
                               : UINT32_MAX,
                        4);
            address += 4;
        }
    cpu->r[M68_A0] = EASY_SPARE_DATA;
    cpu->r[1] = (uint32_t)bs_box_width(area);
    cpu->r[2] = (uint32_t)bs_box_height(area);
    cpu->r[3] = (uint32_t)area.left;
    cpu->r[4] = (uint32_t)area.top;
    return bs_easy_run_unwatched(&harness->runner, EASY_SPARE_CODE);
}

static uint32_t address_of_part(const easy_harness *harness, const bs_sprite *sprite, const char *kind,
                                const char *ending) {
    char *name = bs_format("%s_%s%s", sprite->name, kind, ending);
    uint32_t address = bs_easy_address_of(&harness->build->program, name);
    free(name);
    return address;
}

static uint32_t entry_of(const easy_harness *harness, const bs_raster_routine *routine) {
    const easy_program *program = &harness->build->program;
    const bs_sprite *sprite = routine->sprite;
    switch (harness->base.trial->route) {
    case BS_BY_PRINTER:
        return address_of_part(harness, sprite, "print",
                               harness->base.trial->inked ? "_in" : easy_printer_ending(routine->action));
    case BS_BY_MOVER: return address_of_part(harness, sprite, "move", "");
    case BS_BY_UNCOVERER: return address_of_part(harness, sprite, "uncover", "");
    case BS_BY_TABLE: {
        uint32_t table = address_of_part(harness, sprite, bs_kind_of(routine), "_table");
        return bs_m68_peek(harness->runner.cpu, table + 4 * (uint32_t)routine->frame_number, 4);
    }
    default: break;
    }
    bool is_named = !bs_actions[routine->action].steps || easy_fits_label(program, routine->name);
    return is_named ? bs_easy_address_of(program, routine->name)
                    : bs_easy_address_of_label(program, easy_code_of(routine)->entry_label);
}

// A backdrop's routine restores the trial's window, or else more than the whole.
static easy_call call_to_restore(const bs_trial *trial) {
    bs_box whole = trial->job->box;
    bs_box box = trial->window;
    if (box.left < INT16_MIN)
        box = bs_box_at(-EASY_TYPICAL_SIDE, -EASY_TYPICAL_SIDE, bs_box_width(whole) + 2 * EASY_TYPICAL_SIDE,
                        bs_box_height(whole) + 2 * EASY_TYPICAL_SIDE);
    return (easy_call){.registers = "3412",
                       .arguments = {box.left, box.top, bs_box_width(box), bs_box_height(box)}};
}

static easy_call call_for(const easy_harness *harness, const bs_raster_routine *routine) {
    const bs_trial *trial = harness->base.trial;
    bs_m68000 *cpu = harness->runner.cpu;
    if (routine->action == BS_REPAINT)
        return call_to_restore(trial);
    if (trial->route == BS_BY_MOVER || trial->route == BS_BY_UNCOVERER)
        return (easy_call){.registers = "340125",
                           .arguments = {trial->x, trial->y, routine->frame_number, trial->step.dx,
                                         trial->step.dy, trial->step.to_frame}};
    easy_call call = {.registers = easy_is_backdrop(harness->build) ? "" : "34",
                      .arguments = {trial->x, trial->y, EASY_SCRATCH}};
    if (trial->route == BS_BY_PRINTER) {
        memcpy(cpu->memory + EASY_SCRATCH, trial->text, strlen(trial->text) + 1);
        call.registers = trial->inked ? "34aL" : "34a";
        call.arguments[3] = (int32_t)bs_swap_red_and_blue(trial->ink);
    } else if (routine->style == BS_CLIPPED) {
        const int edges[] = {trial->window.left, trial->window.top, trial->window.right,
                             trial->window.bottom};
        for (uint32_t i = 0; i < BS_COUNT(edges); i++)
            bs_m68_poke(cpu, EASY_SCRATCH + 2 * i, (uint16_t)edges[i], 2);
        call.registers = "34a";
    }
    return call;
}

static void trace_paint(void *base, bs_box box, uint32_t rgb) {
    bs_trace_paint(base, box, rgb);
}

static void trace_instruction(void *base, char *text) {
    bs_trace_instruction(base, text, 1);
}

static int64_t call_routine(bs_harness *base, const bs_raster_routine *routine) {
    easy_harness *harness = (easy_harness *)base;
    easy_runner *runner = &harness->runner;
    runner->painted = base->trace ? trace_paint : NULL;
    runner->executed = base->trace ? trace_instruction : NULL;
    char *fault;
    if (base->trial->route == BS_PLAIN_WAY) {
        fault = run_plain_loop(harness);
    } else {
        easy_call call = call_for(harness, routine);
        call.entry = entry_of(harness, routine);
        call.seed = base->trial->seed;
        fault = bs_easy_call(runner, &call);
    }
    runner->background = NULL;
    if (fault)
        bs_harness_fault(base, "%s", fault);
    free(fault);
    return runner->instructions;
}

// ---- Further trials ----

static void try_at(bs_harness *base, bs_trial trial, int x, int y) {
    trial.x = x;
    trial.y = y;
    trial.seed += (uint64_t)x;
    bs_run_trial(base, &trial);
}

// On either side of each end of the table, far off the screen, and anywhere.
static void try_positions(easy_harness *harness, bs_trial trial) {
    int last = harness->build->table.last_position;
    const int places[][2] = {{0, 0},  {last, 0},     {0, last},     {-1, 7},
                             {7, -1}, {last + 1, 0}, {0, last + 1}, {last, last}};
    for (size_t i = 0; i < BS_COUNT(places) && easy_uses_table(easy_code_of(trial.routine)->drawing.method);
         i++)
        try_at(&harness->base, trial, places[i][0], places[i][1]);
    bs_random random = {0};
    for (int i = 0; i < RANDOM_TRIALS; i++) {
        int reach = i % 2 ? FAR : EASY_WIDTH;
        int x = bs_random_below(&random, 2 * reach) - reach;
        int y = bs_random_below(&random, 2 * reach) - reach;
        try_at(&harness->base, trial, x, y);
    }
}

// Leaves `trial` as the costliest of the squares that cover the picture.
static void try_rectangles(bs_harness *base, bs_trial *trial) {
    int width = bs_box_width(trial->job->box);
    int height = bs_box_height(trial->job->box);
    bs_random random = {0};
    for (int i = 0; i < RANDOM_RECTANGLES; i++) {
        int longest = i % 3 ? 4 : 4 * EASY_TYPICAL_SIDE;
        int x = bs_random_below(&random, width + 8) - 4;
        int y = bs_random_below(&random, height + 8) - 4;
        int across = bs_random_below(&random, longest) - 1;
        int down = bs_random_below(&random, longest) - 1;
        trial->window = bs_box_at(x, y, across, down);
        bs_run_trial(base, trial);
    }
    bs_box costliest = trial->window;
    int64_t most = 0;
    for (int y = -3; y < height; y += EASY_TYPICAL_SIDE)
        for (int x = -5; x < width; x += EASY_TYPICAL_SIDE) {
            trial->window = bs_box_at(x, y, EASY_TYPICAL_SIDE, EASY_TYPICAL_SIDE);
            if (bs_run_trial(base, trial) && base->cost > most) {
                most = base->cost;
                costliest = trial->window;
            }
        }
    trial->window = costliest;
}

// The shared proof prints the font's codes. The table has an entry for the bytes beyond them too.
static void try_other_bytes(bs_harness *base, const bs_raster_routine *routine) {
    for (int code = 128; code <= UINT8_MAX; code += 2)
        bs_try_text(base, routine, (const char[]){(char)code, (char)(code + 1), 'A', 0}, code - 140, code);
}

// 0 if it has none, or the pixels do not fit in memory.
static int64_t cost_of_plain_way(bs_harness *base, bs_trial trial) {
    int64_t pixels = (int64_t)bs_box_width(trial.job->box) * bs_box_height(trial.job->box);
    bool fits = trial.routine->action == BS_REPAINT || pixels <= (M68_MEMORY - EASY_SPARE_DATA) / 4;
    trial.route = BS_PLAIN_WAY;
    return trial.job->operation == BS_PAINTS && fits && bs_run_trial(base, &trial) ? base->cost : 0;
}

static int64_t measure(bs_harness *base, bs_trial *trial, bs_routine *row) {
    easy_harness *harness = (easy_harness *)base;
    const bs_raster_routine *routine = trial->routine;
    trial->fill = BS_RANDOM_FILL;
    if (routine->action == BS_REPAINT) {
        try_rectangles(base, trial);
    } else if (!easy_is_backdrop(harness->build) && routine->style == BS_WHOLE) {
        try_positions(harness, *trial);
        trial->x = harness->build->window[0] / 2;
        trial->y = harness->build->window[1] / 2;
    }
    if (easy_has_printer(base->build, routine) && routine->frame_number == 0)
        try_other_bytes(base, routine);
    int64_t plain = cost_of_plain_way(base, *trial);
    if (!bs_run_trial(base, trial))
        return 0;
    row->cycles = (int32_t)harness->runner.cycles;
    row->figures[0] = (double)harness->runner.instructions;
    row->figures[1] = (double)harness->runner.traps;
    row->gain = (double)plain / (double)harness->runner.instructions;
    return plain;
}

const bs_harness_type bs_easy_harness = {
    .size = sizeof(easy_harness),
    .open = open_harness,
    .close = close_harness,
    .put = put,
    .get = get,
    .call = call_routine,
    .measure = measure,
};
