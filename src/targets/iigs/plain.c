#include "targets/iigs/plain.h"

#include "targets/iigs/arrays.h"
#include "targets/iigs/runtime.h"
#include "targets/iigs/scene.h"
#include "targets/raster/routines.h"

// In the spare bank: the loop, then the mask and the pixels.
enum { TABLES = 0x100 };

static char *step_for(const iigs_harness *harness, bs_operation operation, int area) {
    int buffer = (int)(harness->save_buffer & 0xFFFF);
    int bank = (harness->build->options.scene ? IIGS_SCENE_BANK : 1) * IIGS_BANK;
    switch (operation) {
    case BS_RESTORES:
        return bs_format("lda >%d,x\n sta >$010000,x", harness->build->options.restore - IIGS_SCREEN);
    case BS_SAVES: return bs_format("lda >$010000,x\n sta |%d,y", buffer);
    case BS_PUTS_BACK: return bs_format("lda |%d,y\n sta >$010000,x", buffer);
    default:
        return bs_format("lda >%d,x\n and |%d,y\n ora |%d,y\n sta >%d,x", bank, TABLES, TABLES + area, bank);
    }
}

// X walks the screen and Y the tables. An odd width leaves a byte in each row, taken by itself.
// Its one variable is at the start of the work page.
static void write_loop(const iigs_harness *harness, bs_operation operation, const iigs_plan *plan,
                       bs_w65_code *code) {
    int area = plan->width * plan->height;
    char *step = step_for(harness, operation, area);
    bs_w65_write(code, "phb\n %s sec\n sbc #%d\n tax\n lda #%d\n tcd\n ldy #0\n row:",
                 bs_copies(operation) ? "" : "phk\n plb\n", plan->origin, harness->build->options.work_page);
    if (plan->width > 1)
        bs_w65_write(code,
                     "tya\n clc\n adc #%d\n sta <0\n word: %s\n inx\n inx\n iny\n iny\n cpy <0\n bne word",
                     plan->width & ~1, step);
    if (plan->width & 1)
        bs_w65_write(code, "sep #$20\n %s\n rep #$20\n inx\n iny", step);
    bs_w65_write(code, "txa\n clc\n adc #%d\n tax\n cpy #%d\n bne row\n plb\n rtl",
                 IIGS_ROW_BYTES - plan->width, area);
    free(step);
}

static const uint8_t *array_of(const iigs_harness *harness, const bs_raster_routine *routine,
                               const char *kind) {
    char *name = bs_name_routine(harness->shared.build, routine, kind);
    uint32_t address = bs_w65_symbol_value(&harness->build->program, name);
    free(name);
    return bs_iigs_memory(harness->bus, address);
}

// An array's rows may be a clear byte longer or shorter than the box's.
static void read_arrays(iigs_harness *harness, const bs_raster_routine *routine, iigs_plan *plan) {
    const uint8_t *data = array_of(harness, routine, "data");
    const uint8_t *mask = array_of(harness, routine, "mask");
    int row_bytes = bs_iigs_array_row_bytes(harness->shared.build, routine->sprite);
    for (int row = 0; row < plan->height; row++)
        for (int column = 0; column < BS_MAX(plan->width, row_bytes); column++) {
            iigs_cell cell = {.keep = 0xFF};
            if (column < row_bytes)
                cell = (iigs_cell){.keep = mask[row * row_bytes + column],
                                   .value = data[row * row_bytes + column]};
            if (column < plan->width)
                plan->cells[row * plan->width + column] = cell;
            else if (cell.keep != 0xFF || cell.value)
                bs_harness_fault(&harness->shared, "its arrays have art beyond its box");
        }
}

size_t bs_iigs_load_plain_loop(iigs_harness *harness, const bs_raster_routine *routine) {
    bs_operation operation = bs_actions[routine->action].operation;
    iigs_plan plan = bs_iigs_plan(harness->shared.trial->job, NULL);
    if (harness->build->options.arrays && routine->action == BS_DRAW)
        read_arrays(harness,
                    bs_find_routine(harness->shared.build, routine->sprite, routine->frame_number, BS_WHOLE,
                                    BS_DRAW, routine->phase),
                    &plan);
    size_t area = (size_t)plan.width * (size_t)plan.height;
    uint8_t *bank = bs_iigs_memory(harness->bus, harness->spare_bank);
    for (size_t i = 0; i < area; i++) {
        bank[TABLES + i] = plan.cells[i].keep;
        bank[TABLES + area + i] = plan.cells[i].value;
    }
    bs_w65_code code = {0};
    write_loop(harness, operation, &plan, &code);
    bs_buffer bytes = bs_w65_assemble(&code, harness->spare_bank, NULL);
    memcpy(bank, bytes.data, bytes.size);
    bs_buffer_free(&bytes);
    free(plan.cells);
    return area;
}
