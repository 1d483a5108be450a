#include "targets/gba/rig.h"

#include "machines/machine.h"
#include "targets/gba/entry.h"

enum {
    PLAIN_LOOP = GBA_IWRAM + GBA_MOST_IWRAM + 0x100,
    CALLER = PLAIN_LOOP + 0x100,
    STACK_TOP = GBA_IWRAM + GBA_IWRAM_BYTES - 0x100,
    STACK_BYTES = 64,
    BUFFER_BYTES = 0x16000,
    MOST_CYCLES = 20 * GBA_FRAME_CYCLES,
    KEY = 0x8000,
};

void bs_gba_rig_fail(gba_rig *rig, const char *failure) {
    rig->failure = rig->failure ? rig->failure : failure;
}

static void stored(void *context, uint32_t address, int size, uint32_t value) {
    (void)value;
    gba_rig *rig = context;
    bool on_stack = address < STACK_TOP && address >= STACK_TOP - STACK_BYTES;
    bool starts_dma = address >= GBA_DMA3 && address < GBA_DMA3 + 12 && rig->build->options.dma;
    if (!on_stack && !starts_dma)
        rig->stored(rig, address, size);
}

uint8_t *bs_gba_rig_memory(gba_rig *rig, uint32_t address) {
    return rig->emulator->memory(rig->core, address);
}

static void put_word(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

void bs_gba_rig_set(gba_rig *rig, const char *variable, uint32_t value) {
    put_word(bs_gba_rig_memory(rig, bs_arm_address(&rig->build->program, variable)), value);
}

// r0 = the screen, r1 = a halfword for each pixel, r2 = the width, r3 = the height.
static void add_plain_loop(gba_rig *rig) {
    enum { VALUE = 4, SCRATCH, SAVED = 3 << VALUE };
    int size = rig->build->options.pixel_bytes;
    bs_arm_code code = {0}, store = {0};
    bs_gba_add_pixel_store(rig->build, VALUE, 0, SCRATCH, &store);
    bs_arm_push(&code, SAVED);
    size_t next_row = bs_arm_add(&code, bs_arm_alu(ARM_MOV, ARM_IP, 0, 2));
    size_t next_pixel = bs_arm_add(&code, ARM_LOAD | bs_arm_single(ARM_HALF, VALUE, 1, 2, ARM_POST_INDEX));
    bs_arm_add(&code, bs_arm_alu(ARM_TST, 0, VALUE, bs_arm_immediate(KEY)));
    bs_arm_add(&code, arm_if(ARM_NE, bs_arm_alu(ARM_ADD, 0, 0, bs_arm_immediate((uint32_t)size))));
    if (store.count == 1) {
        bs_arm_add(&code, arm_if(ARM_EQ, store.at->word));
    } else {
        size_t skip = bs_arm_branch_to(&code, ARM_NE, 0);
        bs_arm_add_code(&code, &store);
        bs_arm_land(&code, skip);
    }
    bs_arm_add(&code, bs_arm_alu(ARM_SUB, ARM_IP, ARM_IP, bs_arm_immediate(1) | ARM_SET_FLAGS));
    bs_arm_branch_to(&code, ARM_GT, next_pixel);
    bs_arm_move_by(&code, 0, 0, GBA_WIDTH * size);
    bs_arm_add(&code, bs_arm_alu(ARM_SUB, 0, 0, arm_shifted(2, ARM_LSL, size - 1)));
    bs_arm_add(&code, bs_arm_alu(ARM_SUB, 3, 3, bs_arm_immediate(1) | ARM_SET_FLAGS));
    bs_arm_branch_to(&code, ARM_GT, next_row);
    bs_arm_pop(&code, SAVED);
    bs_arm_add(&code, ARM_RETURN);
    for (size_t i = 0; i < code.count; i++)
        put_word(bs_gba_rig_memory(rig, PLAIN_LOOP) + 4 * i, code.at[i].word);
    free(code.at);
    free(store.at);
}

void bs_gba_open_rig(gba_rig *rig, const gba_build *build, const gba_emulator *emulator) {
    const bs_arm_program *program = &build->program;
    bs_buffer image = {0};
    bs_buffer_extend(&image, GBA_PROGRAM_AT - GBA_ROM);
    bs_buffer_add(&image, program->rom.data, program->rom.size);
    *rig = (gba_rig){build, emulator,
                     emulator->open(image.data, image.size, &(gba_watch){rig, stored}, BS_SAMPLE_RATE)};
    bs_buffer_free(&image);
    bool fits_before = build->options.backdrop_address >= GBA_EWRAM + BUFFER_BYTES;
    rig->buffer = fits_before ? GBA_EWRAM : GBA_EWRAM + GBA_EWRAM_BYTES - BUFFER_BYTES;
    emulator->poke16(rig->core, GBA_WAITCNT, GBA_USUAL_WAITCNT);
    if (program->iwram.size)
        memcpy(bs_gba_rig_memory(rig, GBA_IWRAM), program->iwram.data, program->iwram.size);
    add_plain_loop(rig);
}

void bs_gba_close_rig(gba_rig *rig) {
    if (rig->core)
        rig->emulator->close(rig->core);
}

long bs_gba_rig_call(gba_rig *rig, uint32_t address, const uint32_t arguments[4]) {
    const gba_emulator *emulator = rig->emulator;
    gba_registers before = {.status = (uint32_t)bs_random_next(&rig->random)};
    for (int i = 0; i < GBA_SP; i++)
        before.r[i] = i < 4 ? arguments[i] : (uint32_t)bs_random_next(&rig->random);
    before.r[GBA_SP] = STACK_TOP;
    before.r[GBA_LR] = CALLER | 1;
    before.r[GBA_PC] = address;
    emulator->jump(rig->core, &before);
    long cycles = 0;
    for (uint32_t next; (next = emulator->next(rig->core)) != CALLER && !rig->failure;) {
        gba_step step = emulator->step(rig->core);
        cycles += step.cycles;
        if (rig->stepped)
            rig->stepped(rig, next, step.cycles);
        if (step.fault || cycles > MOST_CYCLES)
            bs_gba_rig_fail(rig, step.fault ? step.fault : "it does not return");
    }
    gba_registers after = emulator->registers(rig->core);
    if (memcmp(&after.r[4], &before.r[4], sizeof after.r[0] * 8) != 0 || after.r[GBA_SP] != STACK_TOP ||
        !(after.status & GBA_THUMB))
        bs_gba_rig_fail(rig, "it does not return with r4 to r11, the stack and Thumb state as they were");
    return cycles;
}

static void allow_store(gba_rig *rig, uint32_t address, int size) {
    (void)rig, (void)address, (void)size;
}

long bs_gba_rig_plain_cost(gba_rig *rig, const bs_frame *frame) {
    uint8_t *pixels = bs_gba_rig_memory(rig, rig->buffer);
    for (int i = 0; i < frame->width * frame->height; i++) {
        pixels[2 * i] = 0;
        pixels[2 * i + 1] = frame->pixels[i] == BS_CLEAR ? KEY >> 8 : 0;
    }
    rig->stored = allow_store;
    rig->stepped = NULL;
    return bs_gba_rig_call(
        rig, PLAIN_LOOP,
        (uint32_t[]){GBA_VRAM, rig->buffer, (uint32_t)frame->width, (uint32_t)frame->height});
}
