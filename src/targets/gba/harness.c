#include "targets/gba/harness.h"

#include "asm/arm_print.h"
#include "base/text.h"
#include "targets/gba/console.h"
#include "targets/gba/entry.h"
#include "targets/gba/plain.h"
#include "targets/raster/prove.h"

enum { BUFFER_BYTES = 0x16000 };

typedef struct {
    bs_harness shared;
    gba_console console;
    uint32_t buffer; // room in EWRAM for a screen's worth, clear of the background

    // The call under way.
    uint32_t buffer_bytes; // that it may write
    uint32_t body;         // where the screen address is ready
    bool in_body;
    int64_t body_cycles; // of the last trial's own routine
} gba_harness;

static const bs_box whole_screen = {.right = GBA_WIDTH - 1, .bottom = GBA_HEIGHT - 1};

// ---- Watching ----

static bool may_write(const gba_console *console, uint32_t address, int size) {
    const gba_harness *harness = console->context;
    return address >= harness->buffer && address + (uint32_t)size <= harness->buffer + harness->buffer_bytes;
}

static void trace_store(gba_console *console, uint32_t address, int size) {
    gba_harness *harness = console->context;
    int pixel_bytes = console->build->options.pixel_bytes,
        first = (int)(address - console->page) / pixel_bytes;
    for (int at = first; at < first + size / pixel_bytes; at++) {
        bs_box box = bs_box_at(at % GBA_WIDTH, at / GBA_WIDTH, 1, 1);
        uint32_t pixel;
        bs_gba_get_pixels(console, console->page, box, &pixel);
        bs_trace_paint(&harness->shared, box, pixel);
    }
}

static void trace_instruction(gba_harness *harness, uint32_t address, uint32_t cycles) {
    bs_buffer text = {0};
    BS_EACH(const bs_arm_piece, piece, harness->console.build->program.pieces)
        if ((address - piece->address) / 4 < piece->code.count) {
            bs_arm_spell(&piece->code, (address - piece->address) / 4, 0, &text);
            break;
        }
    bs_trace_instruction(&harness->shared, (char *)text.data, cycles);
}

static void stepped(gba_console *console, uint32_t address, uint32_t cycles) {
    gba_harness *harness = console->context;
    harness->in_body |= address == harness->body;
    harness->body_cycles += harness->in_body ? cycles : 0;
    if (harness->shared.trace)
        trace_instruction(harness, address, cycles);
}

// ---- The harness ----

static void open_harness(bs_harness *shared) {
    gba_harness *harness = (gba_harness *)shared;
    const gba_build *build = (const gba_build *)shared->build;
    bs_gba_open_console(&harness->console, build);
    harness->console.context = harness;
    harness->console.may_write = may_write;
    bool fits_before = build->options.backdrop_address >= GBA_EWRAM + BUFFER_BYTES;
    harness->buffer = fits_before ? GBA_EWRAM : GBA_EWRAM + GBA_EWRAM_BYTES - BUFFER_BYTES;
}

static void close_harness(bs_harness *shared) {
    bs_gba_close_console(&((gba_harness *)shared)->console);
}

static uint32_t page_of(const bs_harness *shared) {
    return bs_gba_page((const gba_build *)shared->build, shared->trial->seed % 2);
}

static void put(bs_harness *shared, bs_plane plane, const uint32_t *pixels) {
    const gba_console *console = &((gba_harness *)shared)->console;
    uint32_t picture =
        plane == BS_ON_SCREEN ? page_of(shared) : (uint32_t)console->build->options.backdrop_address;
    bs_gba_put_pixels(console, picture, shared->area, pixels);
}

static void get(bs_harness *shared, uint32_t *pixels) {
    bs_gba_get_pixels(&((gba_harness *)shared)->console, page_of(shared), shared->area, pixels);
}

// Frees the name.
static uint32_t address_of(const gba_build *build, char *name) {
    uint32_t address = bs_arm_address(&build->program, name);
    free(name);
    return address;
}

// As C would find it.
static uint32_t entry_of(const gba_build *build, const bs_trial *trial, const bs_raster_routine *routine) {
    if (trial->inked)
        return address_of(build, bs_format("%s_print_in", routine->sprite->name));
    if (trial->route == BS_BY_PRINTER)
        return address_of(build, bs_gba_printer_name(routine));
    if (trial->route == BS_BY_MOVER || trial->route == BS_BY_UNCOVERER)
        return address_of(build, bs_format("%s_%s", routine->sprite->name,
                                           trial->route == BS_BY_MOVER ? "move" : "uncover"));
    if (bs_actions[routine->action].steps)
        return bs_arm_address(&build->program, routine->name);
    if (trial->route != BS_BY_TABLE)
        return address_of(build, bs_gba_function_name(routine, routine->frame_number));
    uint32_t item = address_of(build, bs_gba_table_name(routine)) + 4 * (uint32_t)routine->frame_number;
    return bs_take_le(&(bs_reader){.data = build->program.rom.data + (item - GBA_PROGRAM_AT), .left = 4}, 4);
}

// Those after x and y. Returns how many there are in all.
static int add_arguments(gba_harness *harness, const bs_raster_routine *routine, int32_t *arguments) {
    const bs_trial *trial = harness->shared.trial;
    if (trial->route == BS_BY_MOVER || trial->route == BS_BY_UNCOVERER) {
        arguments[2] = routine->frame_number;
        arguments[3] = trial->step.dx;
        arguments[4] = trial->step.dy;
        arguments[5] = trial->step.to_frame;
        return 6;
    }
    if (trial->route == BS_BY_PRINTER)
        memcpy(bs_gba_memory(&harness->console, harness->buffer), trial->text, strlen(trial->text) + 1);
    arguments[2] = (int32_t)harness->buffer;
    arguments[3] = (int32_t)trial->ink;
    if (trial->inked)
        return 4;
    return trial->route == BS_BY_PRINTER || bs_actions[routine->action].takes_buffer ? 3 : 2;
}

static void set_window(const gba_console *console, bs_box window) {
    window = bs_box_intersection(window, whole_screen);
    bs_gba_set_variable(console, "blit_clip_left", (uint32_t)window.left);
    bs_gba_set_variable(console, "blit_clip_right", (uint32_t)window.right + 1);
    bs_gba_set_variable(console, "blit_clip_top", (uint32_t)window.top);
    bs_gba_set_variable(console, "blit_clip_bottom", (uint32_t)window.bottom + 1);
}

static int64_t call(bs_harness *shared, const bs_raster_routine *routine) {
    gba_harness *harness = (gba_harness *)shared;
    gba_console *console = &harness->console;
    const gba_build *build = console->build;
    const bs_trial *trial = shared->trial;
    const gba_code *code = gba_code_of(routine);
    bool saves = bs_actions[routine->action].operation == BS_SAVES, is_own = routine == trial->routine;

    console->random = (bs_random){trial->seed};
    console->page = page_of(shared);
    console->writable = saves ? bs_box_at(0, 0, 0, 0) : shared->area;
    console->painted = shared->trace ? trace_store : NULL;
    console->stepped = is_own ? stepped : NULL;
    harness->buffer_bytes =
        saves ? (uint32_t)build->save_bytes[routine->sprite - build->raster.art.sprites.at] : 0;
    bs_random_fill(&console->random, bs_gba_memory(console, harness->buffer), harness->buffer_bytes);
    if (routine->style != BS_WHOLE)
        set_window(console, trial->window);
    if (is_own) {
        harness->body = build->program.pieces.at[code->piece].address +
                        4 * (uint32_t)gba_version_of(code, code->method)->body;
        harness->in_body = false;
        harness->body_cycles = 0;
    }

    int32_t arguments[GBA_MOST_ARGUMENTS] = {trial->x, trial->y};
    int count = add_arguments(harness, routine, arguments);
    int64_t cycles = bs_gba_call(console, entry_of(build, trial, routine), arguments, count).cycles;
    if (console->fault)
        bs_harness_fault(shared, "%s", console->fault);
    return cycles;
}

// The pipeline tries ASCII, on the printers that do not clip.
static void try_more_text(bs_harness *shared, const bs_raster_routine *first) {
    if (first->style != BS_WHOLE && !first->phase)
        bs_prove_printer(shared, first);
    for (int code = 0x80; code <= 0xFF; code++)
        bs_try_text(shared, first, (const char[]){(char)code, 0}, first->frame->origin_x,
                    first->frame->origin_y);
}

// The figures are those of a call at the top left.
static int64_t measure(bs_harness *shared, bs_trial *trial, bs_routine *row) {
    gba_harness *harness = (gba_harness *)shared;
    const bs_raster_build *raster = shared->build;
    const bs_raster_routine *routine = trial->routine;
    if (raster->options.font && raster->screen.prints[routine->action] && bs_gba_leads_kind(raster, routine))
        try_more_text(shared, routine);
    bs_place_trial(raster, trial, 0, &(bs_random){0});
    if (!bs_run_trial(shared, trial))
        return 0;
    row->cycles = (int32_t)shared->cost;
    row->figures[0] = (double)harness->body_cycles;
    if (bs_actions[routine->action].steps)
        return 0;
    harness->buffer_bytes = BUFFER_BYTES;
    int64_t plain =
        bs_gba_plain_cost(&harness->console, trial->job->operation, routine->frame, harness->buffer);
    row->gain = (double)plain / (double)shared->cost;
    return plain;
}

const bs_harness_type bs_gba_harness = {
    .size = sizeof(gba_harness),
    .open = open_harness,
    .close = close_harness,
    .put = put,
    .get = get,
    .call = call,
    .measure = measure,
};
