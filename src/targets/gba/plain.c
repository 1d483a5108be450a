#include "targets/gba/plain.h"

#include "targets/gba/entry.h"

enum { PLAIN_LOOP = GBA_SPARE_IWRAM, KEY = 0x8000 };

// r0 = the screen, r1 = a halfword for each pixel, r2 = the width, r3 = the height.
static void write_key_loop(const gba_console *console, bs_arm_code *code) {
    enum { VALUE = 4, SCRATCH, SAVED = 3 << VALUE };
    int size = console->build->options.pixel_bytes;
    bs_arm_code store = {0};
    bs_gba_add_pixel_store(console->build, VALUE, 0, SCRATCH, &store);
    bs_arm_push(code, SAVED);
    size_t next_row = bs_arm_add(code, bs_arm_alu(ARM_MOV, ARM_IP, 0, 2));
    size_t next_pixel = bs_arm_add(code, ARM_LOAD | bs_arm_single(ARM_HALF, VALUE, 1, 2, ARM_POST_INDEX));
    bs_arm_add(code, bs_arm_alu(ARM_TST, 0, VALUE, bs_arm_immediate(KEY)));
    bs_arm_add(code, arm_if(ARM_NE, bs_arm_alu(ARM_ADD, 0, 0, bs_arm_immediate((uint32_t)size))));
    if (store.count == 1) {
        bs_arm_add(code, arm_if(ARM_EQ, store.at->word));
    } else {
        size_t skip = bs_arm_branch_to(code, ARM_NE, 0);
        bs_arm_add_code(code, &store);
        bs_arm_land(code, skip);
    }
    bs_arm_add(code, bs_arm_alu(ARM_SUB, ARM_IP, ARM_IP, bs_arm_immediate(1) | ARM_SET_FLAGS));
    bs_arm_branch_to(code, ARM_GT, next_pixel);
    bs_arm_move_by(code, 0, 0, GBA_WIDTH * size);
    bs_arm_add(code, bs_arm_alu(ARM_SUB, 0, 0, arm_shifted(2, ARM_LSL, size - 1)));
    bs_arm_add(code, bs_arm_alu(ARM_SUB, 3, 3, bs_arm_immediate(1) | ARM_SET_FLAGS));
    bs_arm_branch_to(code, ARM_GT, next_row);
    bs_arm_pop(code, SAVED);
    bs_arm_add(code, ARM_RETURN);
    free(store.at);
}

// r0 = the screen, r1 = the copy, r2 = the halfwords in a row, r3 = the height.
static void write_copy_loop(const gba_console *console, bool is_saving, bs_arm_code *code) {
    enum { SCREEN, COPY, VALUE = 4, SAVED = 1 << VALUE };
    bs_arm_push(code, SAVED);
    size_t next_row = bs_arm_add(code, bs_arm_alu(ARM_MOV, ARM_IP, 0, 2));
    size_t next_halfword = bs_arm_add(
        code, ARM_LOAD | bs_arm_single(ARM_HALF, VALUE, is_saving ? SCREEN : COPY, 2, ARM_POST_INDEX));
    bs_arm_add(code, bs_arm_single(ARM_HALF, VALUE, is_saving ? COPY : SCREEN, 2, ARM_POST_INDEX));
    bs_arm_add(code, bs_arm_alu(ARM_SUB, ARM_IP, ARM_IP, bs_arm_immediate(1) | ARM_SET_FLAGS));
    bs_arm_branch_to(code, ARM_GT, next_halfword);
    bs_arm_move_by(code, 0, 0, GBA_WIDTH * console->build->options.pixel_bytes);
    bs_arm_add(code, bs_arm_alu(ARM_SUB, 0, 0, arm_shifted(2, ARM_LSL, 1)));
    bs_arm_add(code, bs_arm_alu(ARM_SUB, 3, 3, bs_arm_immediate(1) | ARM_SET_FLAGS));
    bs_arm_branch_to(code, ARM_GT, next_row);
    bs_arm_pop(code, SAVED);
    bs_arm_add(code, ARM_RETURN);
}

static void put_keys(gba_console *console, const bs_frame *frame, uint32_t buffer) {
    uint8_t *pixels = bs_gba_memory(console, buffer);
    for (int i = 0; i < frame->width * frame->height; i++) {
        pixels[2 * i] = 0;
        pixels[2 * i + 1] = frame->pixels[i] == BS_CLEAR ? KEY >> 8 : 0;
    }
}

int64_t bs_gba_plain_cost(gba_console *console, bs_operation operation, const bs_frame *frame,
                          uint32_t buffer) {
    bs_arm_code code = {0};
    int across = frame->width;
    if (bs_copies(operation)) {
        write_copy_loop(console, operation == BS_SAVES, &code);
        across = (frame->width * console->build->options.pixel_bytes + 1) / 2;
    } else {
        write_key_loop(console, &code);
        put_keys(console, frame, buffer);
    }
    for (size_t i = 0; i < code.count; i++)
        bs_gba_put_word(console, PLAIN_LOOP + 4 * (uint32_t)i, code.at[i].word);
    free(code.at);

    console->page = GBA_VRAM;
    console->writable = (bs_box){.right = GBA_WIDTH - 1, .bottom = GBA_HEIGHT - 1};
    console->painted = NULL;
    console->stepped = NULL;
    const int32_t arguments[] = {GBA_VRAM, (int32_t)buffer, across, frame->height};
    return bs_gba_call(console, PLAIN_LOOP, arguments, 4).cycles;
}
