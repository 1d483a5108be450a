// Method. One STM sets the channel's source, destination and count, and so starts it. Those three stay in r1
// to r3, and each later run only adds its differences.
#include "targets/gba/dma.h"

#include "machines/gba/hardware.h"

enum { SHORTEST_RUN = 32, RECENT_WORDS = 12 };
enum { SOURCE = 1, DESTINATION, CONTROL }; // registers

typedef struct {
    gba_body body;
    int base, destination; // offsets
    uint32_t control;      // of the last run, or 0 before the first
    uint32_t value;        // of the last fill
} dma_writer;

static void start(dma_writer *dma, const gba_chunk *chunks, uint32_t control) {
    bs_arm_code *code = &dma->body.code;
    if (dma->control) {
        bs_arm_move_by(code, DESTINATION, DESTINATION, chunks->offset - dma->destination);
        bs_arm_move_by(code, CONTROL, CONTROL, (int)(control & 0xFFFF) - (int)(dma->control & 0xFFFF));
    } else {
        bs_arm_move_by(code, DESTINATION, 0, chunks->offset - dma->base);
        bs_arm_set(code, CONTROL, control);
        bs_arm_set(code, ARM_IP, GBA_DMA3);
    }
    dma->destination = chunks->offset;
    dma->control = control;
    bs_arm_add(code, bs_arm_multiple(ARM_IA, ARM_IP, 1 << SOURCE | 1 << DESTINATION | 1 << CONTROL));
    bs_arm_comment(code, "start DMA 3: source, destination, count");
}

static bool copy(dma_writer *dma, const gba_chunk *chunks, size_t count) {
    size_t novel = 0; // words that STM would not find in a register
    for (size_t i = 0; i < count; i++) {
        size_t back = 1;
        while (back <= BS_MIN(i, RECENT_WORDS) && chunks[i - back].value != chunks[i].value)
            back++;
        novel += back > BS_MIN(i, RECENT_WORDS);
    }
    if (novel < count * 3 / 4)
        return false;
    if (dma->control)
        bs_arm_move_by(&dma->body.code, SOURCE, SOURCE, 4 * (int)(dma->control & 0xFFFF));
    else
        bs_gba_point_at_data(&dma->body, SOURCE);
    for (size_t i = 0; i < count; i++)
        bs_arm_add_data(&dma->body.data, chunks[i].value);
    start(dma, chunks, GBA_DMA_COPY_WORDS | (uint32_t)count);
    dma->body.dma_copied += (int)count;
    return true;
}

// The value waits on the stack, since DMA cannot hold an address in ROM still.
static bool fill(dma_writer *dma, const gba_chunk *chunks, size_t count) {
    bs_arm_code *code = &dma->body.code;
    for (size_t i = 0; i < count; i++)
        if (chunks[i].value != chunks->value)
            return false;
    if (!dma->control || chunks->value != dma->value) {
        dma->value = chunks->value;
        bs_arm_set(code, SOURCE, dma->value);
        bs_arm_add(code, bs_arm_single(ARM_WORD, SOURCE, ARM_SP, dma->control ? 0 : -4, ARM_PRE_INDEX));
        bs_arm_add(code, bs_arm_alu(ARM_MOV, SOURCE, 0, ARM_SP));
    }
    start(dma, chunks, GBA_DMA_FILL_WORDS | (uint32_t)count);
    dma->body.dma_filled += (int)count;
    return true;
}

static gba_body take_runs(gba_plan *plan,
                          bool (*take)(dma_writer *dma, const gba_chunk *chunks, size_t count)) {
    dma_writer dma = {.base = plan->base};
    size_t kept = 0;
    for (size_t i = 0, count; i < plan->chunks.count; i += count) {
        count = bs_gba_run_length(plan, i);
        if (count >= SHORTEST_RUN && take(&dma, &plan->chunks.at[i], count))
            continue;
        count = BS_MAX(count, 1);
        memmove(&plan->chunks.at[kept], &plan->chunks.at[i], count * sizeof(gba_chunk));
        kept += count;
    }
    plan->chunks.count = kept;
    return dma.body;
}

gba_body bs_gba_dma_copies(gba_plan *plan) {
    return take_runs(plan, copy);
}

gba_body bs_gba_dma_fills(gba_plan *plan) {
    gba_body body = take_runs(plan, fill);
    if (body.code.count)
        bs_arm_move_by(&body.code, ARM_SP, ARM_SP, 4);
    return body;
}
