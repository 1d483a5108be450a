#include "targets/iigs/plain.h"

#include "targets/iigs/runtime.h"

// In the spare bank: the loop, then the mask and the pixels.
enum { TABLES = 0x100 };

static char *step_for(const iigs_rig *rig, iigs_action action, int area) {
    int buffer = (int)(rig->save_buffer & 0xFFFF);
    switch (action) {
    case IIGS_RESTORE:
        return bs_format("lda >%d,x\n sta >$010000,x", rig->build->options.restore - IIGS_SCREEN);
    case IIGS_SAVE: return bs_format("lda >$010000,x\n sta |%d,y", buffer);
    case IIGS_PUT_BACK: return bs_format("lda |%d,y\n sta >$010000,x", buffer);
    default:
        return bs_format("lda >$010000,x\n and |%d,y\n ora |%d,y\n sta >$010000,x", TABLES, TABLES + area);
    }
}

// X walks the screen and Y the tables. An odd width leaves a byte in each row, taken by itself.
// Its one variable is at the start of the work page.
static void write_loop(const iigs_rig *rig, iigs_action action, const iigs_plan *plan, bs_w65_code *code) {
    int area = plan->width * plan->height;
    char *step = step_for(rig, action, area);
    bs_w65_write(code, "phb\n %s sec\n sbc #%d\n tax\n lda #%d\n tcd\n ldy #0\n row:",
                 action <= IIGS_ERASE ? "phk\n plb\n" : "", plan->origin, rig->build->options.work_page);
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

static void load(iigs_rig *rig, uint32_t address, bs_w65_code *code) {
    bs_buffer bytes = bs_w65_assemble(code, address, NULL);
    memcpy(bs_iigs_memory(rig->bus, address), bytes.data, bytes.size);
    bs_buffer_free(&bytes);
}

bool bs_iigs_run_plain(iigs_rig *rig, iigs_trial trial, iigs_timing *timing) {
    iigs_routine routine = *trial.routine;
    iigs_plan plan =
        bs_iigs_plan(routine.frame, routine.phase, routine.action, rig->build->art.erase, BS_CLEAR, NULL);
    int area = plan.width * plan.height;
    uint8_t *tables = bs_iigs_memory(rig->bus, rig->spare_bank + TABLES);
    for (int i = 0; i < area; i++) {
        tables[i] = plan.cells[i].keep;
        tables[area + i] = plan.cells[i].value;
    }
    bs_w65_code code = {0};
    write_loop(rig, routine.action, &plan, &code);
    load(rig, trial.entry = rig->spare_bank, &code);
    if (routine.action >= IIGS_SAVE) {
        write_loop(rig, routine.action == IIGS_SAVE ? IIGS_PUT_BACK : IIGS_SAVE, &plan, &code);
        load(rig, trial.partner = rig->spare_bank + TABLES / 2, &code);
    }
    free(plan.cells);
    routine.style = IIGS_WHOLE;
    routine.saved_bytes = (size_t)area;
    trial.routine = &routine;
    trial.standalone = false;
    return bs_iigs_run_trial(rig, &trial, timing);
}
