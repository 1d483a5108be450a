#include "targets/gba/entry.h"

gba_literals bs_gba_add_literals(const gba_build *build, bs_action action, bool clips, bs_arm_code *code) {
    const gba_options *options = &build->options;
    gba_literals literals = {0};
    if (options->screen)
        literals.screen = bs_arm_add_address(code, options->screen);
    if (bs_actions[action].operation == BS_RESTORES)
        literals.backdrop = options->backdrop ? bs_arm_add_address(code, options->backdrop)
                                              : bs_arm_add_data(code, (uint32_t)options->backdrop_address);
    if (clips)
        literals.window = bs_arm_add_address(code, "blit_clip_left");
    return literals;
}

void bs_gba_add_dispatch(const gba_build *build, const bs_raster_routine *routine, bs_arm_code *code) {
    int phases = build->options.word_pixels;
    uint32_t low_bits = bs_arm_immediate((uint32_t)phases - 1);
    gba_function function = bs_gba_function_of(&build->raster, routine);
    if (build->raster.options.aligned) {
        bs_arm_add(code, bs_arm_alu(ARM_BIC, 0, 0, low_bits));
        bs_arm_comment(code, "round x down to a whole word");
    } else if (function.count == phases) { // a tree of tests, a bit at a time
        for (int bit = 1; bit < phases; bit *= 2)
            if (bit > routine->phase) {
                bs_arm_add(code, bs_arm_alu(ARM_TST, 0, 0, bs_arm_immediate((uint32_t)bit)));
                bs_arm_branch(code, ARM_NE, routine[bit].name);
            }
    } else if (routine == function.routines && function.count > 1) { // some phases never fit the screen
        bs_arm_add(code, bs_arm_alu(ARM_AND, ARM_IP, 0, low_bits));
        for (int i = 1; i < function.count; i++) {
            bs_arm_add(code, bs_arm_alu(ARM_CMP, 0, ARM_IP, bs_arm_immediate((uint32_t)routine[i].phase)));
            bs_arm_branch(code, ARM_EQ, routine[i].name);
        }
    }
}

void bs_gba_add_address(const gba_build *build, bs_action action, const gba_literals *literals, int x, int y,
                        int scratch, bs_arm_code *code) {
    uint32_t bytes = arm_shifted(x, ARM_LSL, build->options.pixel_bytes - 1);
    bs_arm_add(code, bs_arm_alu(ARM_RSB, y, y, arm_shifted(y, ARM_LSL, 4)));
    bs_arm_add(code, bs_arm_alu(ARM_ADD, x, x, arm_shifted(y, ARM_LSL, 4)));
    bs_arm_comment(code, "x + 240 y");
    if (bs_actions[action].operation == BS_RESTORES) {
        bs_arm_load_from(code, y, literals->backdrop);
        bs_arm_add(code, bs_arm_alu(ARM_ADD, y, y, bytes));
        bs_arm_comment(code, "its address in the background");
    }
    if (build->options.screen) {
        bs_arm_load_from(code, scratch, literals->screen);
        bs_arm_add(code, ARM_LOAD | bs_arm_single(ARM_WORD, scratch, scratch, 0, ARM_OFFSET));
        bs_arm_add(code, bs_arm_alu(ARM_ADD, x, scratch, bytes));
    } else {
        bs_arm_add(code, bs_arm_alu(ARM_ADD, x, x, bs_arm_immediate(GBA_VRAM / 2)));
        bs_arm_add(code, bs_arm_alu(ARM_MOV, x, 0, bytes));
    }
    bs_arm_comment(code, "its address on the screen");
}

void bs_gba_add_pixel_store(const gba_build *build, int value, int to, int scratch, bs_arm_code *code) {
    if (build->options.pixel_bytes == 2) {
        bs_arm_add(code, bs_arm_single(ARM_HALF, value, to, 2, ARM_POST_INDEX));
        return;
    }
    bs_arm_add(code, bs_arm_alu(ARM_TST, 0, to, bs_arm_immediate(1)));
    bs_arm_comment(code, "video memory takes no byte by itself: fetch its neighbour");
    bs_arm_add(code, arm_if(ARM_EQ, ARM_LOAD | bs_arm_single(ARM_BYTE, scratch, to, 1, ARM_OFFSET)));
    bs_arm_add(code, arm_if(ARM_EQ, bs_arm_alu(ARM_ORR, scratch, value, arm_shifted(scratch, ARM_LSL, 8))));
    bs_arm_add(code, arm_if(ARM_EQ, bs_arm_single(ARM_HALF, scratch, to, 0, ARM_OFFSET)));
    bs_arm_add(code, arm_if(ARM_NE, ARM_LOAD | bs_arm_single(ARM_BYTE, scratch, to, -1, ARM_OFFSET)));
    bs_arm_add(code, arm_if(ARM_NE, bs_arm_alu(ARM_ORR, scratch, scratch, arm_shifted(value, ARM_LSL, 8))));
    bs_arm_add(code, arm_if(ARM_NE, bs_arm_single(ARM_HALF, scratch, to, -1, ARM_OFFSET)));
    bs_arm_add(code, bs_arm_alu(ARM_ADD, to, to, bs_arm_immediate(1)));
}
