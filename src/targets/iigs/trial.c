#include "targets/iigs/trial.h"

enum { SHOWN_SCREEN = 0xE10000 + IIGS_SCREEN };

static iigs_area area_of(const iigs_trial *trial) {
    const iigs_plan *plan = &trial->routine->plan;
    const iigs_area *window = &trial->window;
    return (iigs_area){BS_MAX(trial->column, window->left), BS_MAX(trial->row, window->top),
                       BS_MIN(trial->column + plan->width, window->right),
                       BS_MIN(trial->row + plan->height, window->bottom)};
}

// The art's index at one half of a screen byte.
static int art_at(const iigs_trial *trial, int row, int column, int half) {
    const iigs_routine *routine = trial->routine;
    int x = 2 * (column - trial->column) + half - bs_iigs_shift(routine->frame, routine->phase);
    return bs_frame_pixel(routine->frame, x, row - trial->row);
}

static uint8_t with_art(const iigs_rig *rig, const iigs_trial *trial, iigs_action action, int row, int column,
                        int byte) {
    for (int half = 0; half < 2; half++) {
        int pixel = art_at(trial, row, column, half), bit = half ? 0 : 4;
        if (pixel != BS_CLEAR)
            byte = (action == IIGS_OR ? byte : byte & ~(0xF << bit)) |
                   (action == IIGS_ERASE ? rig->build->art.erase : pixel) << bit;
    }
    return (uint8_t)byte;
}

// What covers a screen byte in one of a trial's layers: 0 is the screen, 1 the other picture of a copy.
static uint8_t backdrop(const iigs_rig *rig, const iigs_trial *trial, int layer, int row, int column) {
    const iigs_routine *routine = trial->routine;
    int background = rig->build->art.background;
    if (background != BS_CLEAR && routine->style != IIGS_CLIPPED && routine->action == IIGS_DRAW)
        return (uint8_t)(background * 0x11);
    if (background != BS_CLEAR && routine->style != IIGS_CLIPPED && routine->action == IIGS_ERASE)
        return with_art(rig, trial, IIGS_DRAW, row, column, background * 0x11);
    bs_random random = {trial->seed << 16 | (uint64_t)(row * IIGS_ROW_BYTES + column)};
    uint8_t byte = (uint8_t)(trial->fill >= 0 ? (uint64_t)trial->fill : bs_random_next(&random));
    return layer ? (uint8_t)~byte : byte;
}

static void paint(iigs_rig *rig, const iigs_trial *trial, int layer, uint32_t screen) {
    iigs_area area = area_of(trial);
    for (int row = area.top; row < area.bottom; row++)
        for (int column = area.left; column < area.right; column++)
            *bs_iigs_memory(rig->bus, screen + (uint32_t)(row * IIGS_ROW_BYTES + column)) =
                backdrop(rig, trial, layer, row, column);
}

static void paint_screen(iigs_rig *rig, const iigs_trial *trial, int layer) {
    paint(rig, trial, layer, IIGS_BANK + IIGS_SCREEN);
    paint(rig, trial, layer, SHOWN_SCREEN);
}

// A copy must bring every byte that the art touches, and may bring the others of its box.
static void check_screen(iigs_rig *rig, const iigs_trial *trial) {
    iigs_area area = area_of(trial);
    iigs_action action = trial->routine->action;
    for (int row = area.top; row < area.bottom; row++)
        for (int column = area.left; column < area.right; column++) {
            uint8_t shown =
                *bs_iigs_memory(rig->bus, SHOWN_SCREEN + (uint32_t)(row * IIGS_ROW_BYTES + column));
            uint8_t before = backdrop(rig, trial, 0, row, column);
            bool copies = action >= IIGS_RESTORE;
            bool untouched =
                art_at(trial, row, column, 0) == BS_CLEAR && art_at(trial, row, column, 1) == BS_CLEAR;
            uint8_t expected = copies ? backdrop(rig, trial, 1, row, column)
                                      : with_art(rig, trial, action, row, column, before);
            if (shown != expected && !(copies && untouched && shown == before))
                bs_iigs_rig_fault(rig, "row %d, byte %d of its box is $%02X, not $%02X", row - trial->row,
                                  column - trial->column, shown, expected);
        }
}

static void set_word(iigs_rig *rig, const char *symbol, int value) {
    uint8_t *word = bs_iigs_memory(rig->bus, bs_w65_symbol_value(&rig->build->program, symbol));
    word[0] = (uint8_t)value;
    word[1] = (uint8_t)(value >> 8);
}

static void set_window(iigs_rig *rig, const iigs_trial *trial) {
    set_word(rig, "blit_clip_left", trial->window.left);
    set_word(rig, "blit_clip_top", trial->window.top);
    set_word(rig, "blit_clip_right", trial->window.right);
    set_word(rig, "blit_clip_bottom", trial->window.bottom);
    if (trial->routine->style == IIGS_CLIPPED)
        set_word(rig, "blit_clip_buffer", (int)rig->save_buffer);
}

iigs_call bs_iigs_trial_call(const iigs_rig *rig, const iigs_trial *trial) {
    const iigs_routine *routine = trial->routine;
    int above = routine->frame->origin_y, row = trial->row + above;
    int column = trial->column + routine->plan.origin - above * IIGS_ROW_BYTES;
    iigs_style style = routine->style;
    iigs_call call = {
        trial->entry,
        (uint16_t)(style == IIGS_CLIPPED ? column : IIGS_SCREEN + row * IIGS_ROW_BYTES + column),
        (uint16_t)(style == IIGS_WHOLE ? (int)rig->save_buffer : row), area_of(trial),
        .standalone = trial->standalone};
    if (routine->action == IIGS_SAVE) {
        call.area = (iigs_area){0};
        call.buffer = routine->saved_bytes;
    }
    return call;
}

// Saving and putting back can only be judged together.
static void run_pair(iigs_rig *rig, const iigs_trial *trial, iigs_timing *timing) {
    bool saving = trial->routine->action == IIGS_SAVE;
    iigs_call save = bs_iigs_trial_call(rig, trial), put_back = save;
    iigs_timing other;
    *(saving ? &put_back.entry : &save.entry) = trial->partner;
    save.area = (iigs_area){0};
    save.buffer = trial->routine->saved_bytes;
    put_back.area = area_of(trial);
    put_back.buffer = 0;
    bs_random_fill(&(bs_random){trial->seed}, bs_iigs_memory(rig->bus, rig->save_buffer), save.buffer);
    paint_screen(rig, trial, 1);
    bs_iigs_rig_call(rig, &save, saving ? timing : &other);
    paint_screen(rig, trial, 0);
    bs_iigs_rig_call(rig, &put_back, saving ? &other : timing);
}

bool bs_iigs_run_trial(iigs_rig *rig, const iigs_trial *trial, iigs_timing *timing) {
    const iigs_routine *routine = trial->routine;
    if (routine->style != IIGS_WHOLE)
        set_window(rig, trial);
    if (routine->action == IIGS_RESTORE)
        paint(rig, trial, 1, (uint32_t)rig->build->options.restore);
    if (routine->action >= IIGS_SAVE) {
        run_pair(rig, trial, timing);
    } else {
        iigs_call call = bs_iigs_trial_call(rig, trial);
        paint_screen(rig, trial, 0);
        bs_iigs_rig_call(rig, &call, timing);
    }
    check_screen(rig, trial);
    return !rig->fault;
}

int bs_iigs_shown_pixel(const iigs_rig *rig, const iigs_trial *trial, int x, int y) {
    x += 2 * trial->column + bs_iigs_shift(trial->routine->frame, trial->routine->phase);
    uint8_t byte =
        *bs_iigs_memory(rig->bus, SHOWN_SCREEN + (uint32_t)((trial->row + y) * IIGS_ROW_BYTES + x / 2));
    return x & 1 ? byte & 0xF : byte >> 4;
}
