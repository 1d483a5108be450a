// The screen is taken as one line of bytes, as the routines take it. Only the part from the frame's first
// byte to its last is prepared and compared: a write anywhere but in the frame's box is caught as it happens.
#include "targets/gba/trial.h"

#include "asm/arm_print.h"

typedef struct {
    gba_trial *trial;
    const gba_routine *running; // the trial's routine, or the other half of a save and its putting back
    int size, start, end;       // of a pixel; and of the bytes in question, from the page
    uint8_t *screen;
    bool *writable; // by halfword, from `start`
    uint32_t body;  // its address
    bool in_body;
} watcher;

static bool shows(const gba_trial *trial, int column, int row) {
    const gba_routine *routine = trial->routine;
    const gba_window *window = &trial->window;
    int x = trial->x - routine->frame->origin_x + column, y = trial->y - routine->frame->origin_y + row;
    return routine->style == GBA_WHOLE ||
           (y >= window->top && y < window->bottom &&
            (routine->style == GBA_BY_ROWS || (x >= window->left && x < window->right)));
}

static int offset_of(const watcher *watch, int column, int row) {
    const gba_trial *trial = watch->trial;
    const bs_frame *frame = trial->routine->frame;
    return ((trial->y - frame->origin_y + row) * GBA_WIDTH + trial->x - frame->origin_x + column) *
           watch->size;
}

static uint32_t pixel_in(const watcher *watch, const uint8_t *bytes) {
    return bytes[0] | (watch->size == 2 ? (uint32_t)bytes[1] << 8 : 0);
}

static uint32_t rgb_of(const gba_build *build, uint32_t pixel) {
    if (build->options.mode == 4)
        return build->art.palette.at[pixel].rgb;
    return bs_reduce_colour(
        (pixel & 31) * 255 / 31 << 16 | (pixel >> 5 & 31) * 255 / 31 << 8 | (pixel >> 10 & 31) * 255 / 31, 5);
}

static void mark_story(const gba_rig *rig, const watcher *watch, int offset, int size) {
    bs_story *story = watch->trial->story;
    const bs_frame *frame = watch->running->frame;
    for (int at = offset; at < offset + size; at += watch->size) {
        int index = (at - offset_of(watch, 0, 0)) / watch->size, column = index % GBA_WIDTH,
            row = index / GBA_WIDTH;
        if (index >= 0 && row < frame->height && bs_frame_pixel(frame, column, row) != BS_CLEAR)
            *BS_APPEND(story->marks) = (bs_mark){BS_PAINTED,
                                                 story->steps.count,
                                                 (float)column,
                                                 (float)row,
                                                 (float)column,
                                                 (float)row,
                                                 rgb_of(rig->build, pixel_in(watch, watch->screen + at))};
    }
}

static void stored(gba_rig *rig, uint32_t address, int size) {
    const watcher *watch = rig->context;
    if (watch->running->action == GBA_SAVE) {
        if (address < rig->buffer ||
            address + (uint32_t)size > rig->buffer + (uint32_t)watch->trial->save_bytes)
            bs_gba_rig_fail(rig, "it writes outside its buffer");
        return;
    }
    int64_t offset = (int64_t)address - watch->trial->page;
    if (offset < watch->start || offset + size > watch->end ||
        !watch->writable[(offset - watch->start) / 2] ||
        !watch->writable[(offset + size - 1 - watch->start) / 2])
        bs_gba_rig_fail(rig, "it writes outside its box");
    else if (size == 1)
        bs_gba_rig_fail(rig, "it stores a byte to video memory");
    else if (watch->trial->story && watch->running == watch->trial->routine)
        mark_story(rig, watch, (int)offset, size);
}

static void add_step(const gba_rig *rig, bs_story *story, uint32_t address, uint32_t cycles) {
    if (address == GBA_PAUSE) {
        // DMA belongs to the instruction that started it, as do the marks that it made.
        if (!story->steps.count)
            return;
        story->steps.at[story->steps.count - 1].cost += (float)cycles;
        for (size_t i = story->marks.count; i-- > 0 && story->marks.at[i].step == story->steps.count;)
            story->marks.at[i].step--;
        return;
    }
    bs_buffer text = {0};
    BS_EACH(const bs_arm_piece, piece, rig->build->program.pieces)
        if ((address - piece->address) / 4 < piece->code.count) {
            bs_arm_spell(&piece->code, (address - piece->address) / 4, 0, &text);
            break;
        }
    *BS_APPEND(story->steps) = (bs_step){(char *)text.data, (float)cycles};
}

static void stepped(gba_rig *rig, uint32_t address, uint32_t cycles) {
    watcher *watch = rig->context;
    watch->in_body |= address == watch->body;
    watch->trial->body_cycles += watch->in_body ? cycles : 0;
    if (watch->trial->story)
        add_step(rig, watch->trial->story, address, cycles);
}

static void call(gba_rig *rig, watcher *watch, const gba_routine *routine) {
    gba_trial *trial = watch->trial;
    const gba_routine *code = routine->same_as ? routine->same_as : routine;
    int phase = trial->x & (code->phases - 1);
    watch->running = routine;
    watch->body = rig->build->program.pieces.at[code->first_piece + (size_t)phase].address +
                  4 * (uint32_t)bs_gba_version(code, code->method, phase)->body;
    rig->stepped = routine == trial->routine ? stepped : NULL;
    uint32_t arguments[] = {(uint32_t)trial->x, (uint32_t)trial->y, (uint32_t)bs_random_next(&rig->random),
                            (uint32_t)bs_random_next(&rig->random)};
    if (gba_takes_buffer(routine))
        arguments[2] = rig->buffer;
    long cycles = bs_gba_rig_call(rig, bs_arm_address(&rig->build->program, routine->names[0]), arguments);
    if (routine == trial->routine)
        trial->cycles = cycles;
}

static void find_box(watcher *watch) {
    const bs_frame *frame = watch->trial->routine->frame;
    watch->start = BS_MAX(offset_of(watch, 0, 0) & ~1, 0);
    watch->end = BS_MIN((offset_of(watch, frame->width, frame->height - 1) + 1) & ~1,
                        GBA_WIDTH * GBA_HEIGHT * watch->size + 4);
    watch->end = BS_MAX(watch->end, watch->start);
    watch->writable = bs_alloc((size_t)(watch->end - watch->start) / 2 + 1, sizeof(bool));
    for (int row = 0; row < frame->height; row++)
        for (int column = 0; column < frame->width; column++)
            if (shows(watch->trial, column, row))
                watch->writable[(offset_of(watch, column, row) - watch->start) / 2] = true;
}

// The promise of --background covers what is beside the art, but not what is under it.
static void prepare_screen(gba_rig *rig, const watcher *watch) {
    const gba_routine *routine = watch->trial->routine;
    const gba_build *build = rig->build;
    uint8_t *bytes = watch->screen + watch->start;
    size_t count = (size_t)(watch->end - watch->start);
    if (watch->trial->screen < 0)
        bs_random_fill(&rig->random, bytes, count);
    else
        memset(bytes, watch->trial->screen, count);
    if (build->art.background == BS_CLEAR || routine->action > GBA_ERASE)
        return;
    for (int at = watch->start; at < watch->end; at++) {
        int index = (at - offset_of(watch, 0, 0) + 4 * GBA_WIDTH) / watch->size - 4 * GBA_WIDTH / watch->size;
        int row = index / GBA_WIDTH;
        if (index < 0 || row >= routine->frame->height ||
            bs_frame_pixel(routine->frame, index % GBA_WIDTH, row) == BS_CLEAR ||
            !shows(watch->trial, index % GBA_WIDTH, row))
            watch->screen[at] = (uint8_t)(build->colours[build->art.background] >> at % watch->size * 8);
    }
}

// `expected` starts as the screen did. `source` is what a copy should bring, or NULL.
static void compare(gba_rig *rig, const watcher *watch, uint8_t *expected, const uint8_t *source) {
    gba_trial *trial = watch->trial;
    const gba_routine *routine = trial->routine;
    const gba_build *build = rig->build;
    const bs_frame *frame = routine->frame;
    for (int i = 0; i < frame->width * frame->height; i++) {
        int column = i % frame->width, row = i / frame->width, index = frame->pixels[i];
        if (index == BS_CLEAR || !shows(trial, column, row))
            continue;
        int offset = offset_of(watch, column, row), at = offset - watch->start;
        uint32_t colour = build->colours[routine->action == GBA_ERASE ? build->art.erase : index];
        for (int byte = 0; byte < watch->size; byte++)
            expected[at + byte] = (uint8_t)(source ? source[at + byte] : colour >> 8 * byte);
        if (source && routine->style == GBA_WHOLE) // a whole copy takes the rest of the halfword along
            expected[at ^ 1] = source[at ^ 1];
        if (trial->seen)
            trial->seen->pixels[i] = BS_OPAQUE | rgb_of(build, pixel_in(watch, watch->screen + offset));
    }
    for (int at = watch->start; at < watch->end && !rig->failure; at++)
        if (watch->screen[at] != expected[at - watch->start]) {
            int index = (at - offset_of(watch, 0, 0)) / watch->size;
            trial->bad_x = index % GBA_WIDTH;
            trial->bad_y = index / GBA_WIDTH;
            bs_gba_rig_fail(rig, "it leaves a pixel wrong");
        }
}

static void set_variables(gba_rig *rig, const gba_trial *trial) {
    if (rig->build->options.screen)
        bs_gba_rig_set(rig, rig->build->options.screen, trial->page);
    if (trial->routine->style == GBA_WHOLE)
        return;
    bs_gba_rig_set(rig, "blit_clip_left", (uint32_t)trial->window.left);
    bs_gba_rig_set(rig, "blit_clip_right", (uint32_t)trial->window.right);
    bs_gba_rig_set(rig, "blit_clip_top", (uint32_t)trial->window.top);
    bs_gba_rig_set(rig, "blit_clip_bottom", (uint32_t)trial->window.bottom);
}

bool bs_gba_run_trial(gba_rig *rig, gba_trial *trial) {
    const gba_routine *routine = trial->routine, *last = routine;
    watcher watch = {trial, .size = rig->build->options.pixel_bytes,
                     .screen = bs_gba_rig_memory(rig, trial->page)};
    rig->stored = stored;
    rig->context = &watch;
    trial->bad_x = -1;
    set_variables(rig, trial);
    find_box(&watch);
    size_t count = (size_t)(watch.end - watch.start);
    uint8_t *source = routine->action > GBA_ERASE ? bs_alloc(count + 1, 1) : NULL;
    if (source)
        bs_random_fill(&rig->random, source, count);
    if (source && routine->action == GBA_RESTORE) {
        memcpy(bs_gba_rig_memory(rig, (uint32_t)(rig->build->options.backdrop_address + watch.start)), source,
               count);
    } else if (source) {
        // Saving and putting back prove each other. Their routines lie one sprite's frames apart.
        last += routine->action == GBA_SAVE ? routine->sprite->frames.count : 0;
        memcpy(watch.screen + watch.start, source, count);
        bs_random_fill(&rig->random, bs_gba_rig_memory(rig, rig->buffer), (size_t)trial->save_bytes);
        call(rig, &watch, last - routine->sprite->frames.count);
    }
    prepare_screen(rig, &watch);
    uint8_t *expected = bs_duplicate(watch.screen + watch.start, count + 1);
    call(rig, &watch, last);
    compare(rig, &watch, expected, source);
    rig->context = NULL;
    free(expected);
    free(source);
    free(watch.writable);
    return !rig->failure;
}
