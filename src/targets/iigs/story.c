#include "targets/iigs/story.h"

#include "cpu/w65816_disassemble.h"

typedef struct {
    const iigs_rig *rig;
    const iigs_trial *trial;
    bs_story *story;
} teller;

static void step(void *context) {
    const teller *tell = context;
    bs_iigs_bus *bus = tell->rig->bus;
    uint8_t bytes[4];
    char text[W65_TEXT_SIZE];
    for (uint32_t i = 0; i < sizeof bytes; i++) {
        const uint8_t *byte = bs_iigs_memory(bus, bs_w65_address(&bus->cpu) + i);
        bytes[i] = byte ? *byte : 0;
    }
    bs_w65_disassemble(bytes, bus->cpu.pc, bus->cpu.p, text);
    uint64_t before = bus->cycles;
    bs_w65_step(&bus->cpu);
    *BS_APPEND(tell->story->steps) = (bs_step){bs_format("%s", text), (float)(bus->cycles - before)};
}

// The half of a byte that lies outside the art is written back as it was, and is not shown.
static void drew(void *context, int offset, uint8_t value) {
    const teller *tell = context;
    const iigs_routine *routine = tell->trial->routine;
    int y = offset / IIGS_ROW_BYTES - tell->trial->row;
    for (int half = 0; half < 2; half++) {
        int x = 2 * (offset % IIGS_ROW_BYTES - tell->trial->column) + half -
                bs_iigs_shift(routine->frame, routine->phase);
        if (bs_frame_pixel(routine->frame, x, y) != BS_CLEAR)
            *BS_APPEND(tell->story->marks) =
                (bs_mark){BS_PAINTED,
                          tell->story->steps.count,
                          (float)x,
                          (float)y,
                          (float)x,
                          (float)y,
                          tell->rig->build->art.palette.at[half ? value & 0xF : value >> 4].rgb};
    }
}

void bs_iigs_tell_story(iigs_rig *rig, iigs_trial trial, bs_story *story) {
    iigs_timing timing;
    story->width = (float)trial.routine->frame->width;
    story->height = (float)trial.routine->frame->height;
    trial.fill = 0;
    rig->witness = &(iigs_witness){trial.entry, step, drew, &(teller){rig, &trial, story}};
    bs_iigs_run_trial(rig, &trial, &timing);
    rig->witness = NULL;
}
