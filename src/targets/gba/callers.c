#include "targets/gba/callers.h"

#include "asm/arm_text.h"
#include "targets/raster/moves.h"

static const char printer[] =
    "        push    {r4-r9, lr}\n"
    "        mov     r4, r0                  @ x\n"
    "        mov     r5, r1                  @ y\n"
    "        mov     r6, r2                  @ the text\n"
    "        mov     r7, r0                  @ where a line begins\n"
    "        ldr     r8, =GLYPHS\n"
    "        ldr     r9, =TABLE\n"
    "next:   ldrb    r2, [r6], #1\n"
    "        cmp     r2, #0\n"
    "        popeq   {r4-r9, lr}\n"
    "        bxeq    lr\n"
    "        cmp     r2, #10                 @ a new line?\n"
    "        moveq   r4, r7\n"
    "        addeq   r5, r5, #HEIGHT\n"
    "        beq     next\n"
    "        mov     r0, r4\n"
    "        mov     r1, r5\n"
    "        add     r4, r4, #WIDTH\n"
    "        cmp     r2, #128\n"
    "        bhs     next\n"
    "        ldrsb   r2, [r8, r2]\n"
    "        cmp     r2, #0\n"
    "        movge   lr, pc\n"
    "        ldrge   pc, [r9, r2, lsl #2]    @ the glyph's routine, if there is one\n"
    "        b       next\n";

static const char mover[] =
    "        push    {r4-r6, lr}\n"
    "        ldr     r5, [sp, #16]           @ dy\n"
    "        ldr     r6, [sp, #20]           @ the new frame\n"
    "        mov     r4, #FRAMES\n"
    "        mla     r12, r4, r2, r6\n"
    "        ldr     r4, =BLOCKS\n"
    "        ldr     r12, [r4, r12, lsl #2]  @ the steps between these two frames, or 0\n"
    "        add     r4, r5, #REACH_Y\n"
    "        add     lr, r3, #REACH_X\n"
    "        cmp     r4, #DOWN\n"
    "        cmplo   lr, #ACROSS\n"
    "        movhs   r12, #0                 @ the step is too long\n"
    "        cmp     r12, #0\n"
    "        beq     slow\n"
    "        add     r12, r12, lr, lsl #COLUMN_SHIFT\n"
    "        mov     lr, #ROW_BYTES\n"
    "        mla     r12, lr, r4, r12\n"
    "        and     r4, r0, #PHASE_MASK\n"
    "        ldr     r12, [r12, r4, lsl #2]  @ the step's routine, or 0\n"
    "        cmp     r12, #0\n"
    ".if STEPS_DRAW\n"
    "        popne   {r4-r6, lr}\n"
    "        bxne    r12\n"
    ".endif\n"
    "slow:   ldreq   r12, =WIPES\n"
    "        ldreq   r12, [r12, r2, lsl #2]  @ the slow way takes all of the old frame away\n"
    ".if THEN_DRAWS\n"
    "        add     r4, r0, r3\n"
    "        add     r5, r1, r5\n"
    "        mov     lr, pc\n"
    "        bx      r12\n"
    "        mov     r0, r4\n"
    "        mov     r1, r5\n"
    "        ldr     r12, =DRAWS\n"
    "        ldr     r12, [r12, r6, lsl #2]  @ and the new frame is drawn\n"
    ".endif\n"
    "        pop     {r4-r6, lr}\n"
    "        bx      r12\n";

static const char *symbol(gba_build *build, const bs_sprite *sprite, const char *ending) {
    return bs_strings_add(&build->raster.strings, "%s_%s", sprite->name, ending);
}

static void add_function(gba_build *build, const char *name, const char *parameters, const char *source,
                         const bs_arm_constant *constants) {
    bs_strings *strings = &build->raster.strings;
    const char *comment = bs_strings_add(strings, "void %s(int x, int y, %s)", name, parameters);
    bs_arm_piece *piece = bs_arm_add_piece(&build->program, name, ARM_IN_ROM, comment);
    piece->entry = bs_arm_assemble(&piece->code, source, constants, strings);
}

void bs_gba_add_printer(gba_build *build, const bs_raster_routine *routine) {
    const bs_arm_constant constants[] = {
        {"GLYPHS", .symbol = symbol(build, routine->sprite, "glyphs")},
        {"TABLE", .symbol = gba_keep(build, bs_gba_table_name(routine))},
        {"WIDTH", routine->frame->width},
        {"HEIGHT", routine->frame->height},
        {0},
    };
    add_function(build, gba_keep(build, bs_gba_printer_name(routine)), "const char *text", printer,
                 constants);
}

static void add_mover(gba_build *build, const bs_sprite *sprite, bool draws) {
    const bs_raster_options *options = &build->raster.options;
    int phases = bs_phase_count(&build->raster, BS_WHOLE), across = 2 * options->reach_x + 1;
    bool over_colour = options->actions[BS_MOVE];
    const bs_arm_constant constants[] = {
        {"BLOCKS", .symbol = symbol(build, sprite, "move_blocks")},
        {"WIPES", .symbol = symbol(build, sprite, over_colour ? "erase_table" : "restore_table")},
        {"DRAWS", .symbol = symbol(build, sprite, "draw_table")},
        {"FRAMES", (int32_t)sprite->frames.count},
        {"REACH_X", options->reach_x},
        {"REACH_Y", options->reach_y},
        {"ACROSS", across},
        {"DOWN", 2 * options->reach_y + 1},
        {"PHASE_MASK", phases - 1},
        {"COLUMN_SHIFT", __builtin_ctz(4 * (unsigned)phases)},
        {"ROW_BYTES", 4 * phases * across},
        {"STEPS_DRAW", over_colour},
        {"THEN_DRAWS", draws},
        {0},
    };
    add_function(build, symbol(build, sprite, draws ? "move" : "uncover"),
                 "int frame, int dx, int dy, int new_frame", mover, constants);
    bs_gba_prefer_iwram(build, build->program.pieces.count - 1);
}

void bs_gba_add_movers(gba_build *build, const bs_sprite *sprite) {
    add_mover(build, sprite, true);
    if (build->raster.options.actions[BS_UNCOVER])
        add_mover(build, sprite, false);
}

static bs_arm_code *add_table(gba_build *build, const char *name, const char *comment) {
    bs_arm_piece *piece = bs_arm_add_piece(&build->program, name, ARM_IN_ROM, comment);
    piece->is_local = true;
    return &piece->code;
}

void bs_gba_add_move_tables(gba_build *build, const bs_sprite *sprite) {
    const bs_moves *moves = bs_moves_of(&build->raster, sprite);
    const char *steps = symbol(build, sprite, "move_steps");
    bs_arm_code *table =
        add_table(build, symbol(build, sprite, "move_blocks"), "By the old frame, then the new");
    for (size_t pair = 0; pair < sprite->frames.count * sprite->frames.count; pair++)
        if (moves->blocks[pair] == BS_NO_BLOCK)
            bs_arm_add_data(table, 0);
        else
            bs_arm_add_address_plus(table, steps, 4 * (size_t)(moves->blocks[pair] * moves->block_entries));
    table = add_table(build, steps, "Each block is by dy, then dx, then the low bits of x");
    for (int block = 0; block < moves->block_count; block++)
        for (int entry = 0; entry < moves->block_entries; entry++) {
            const bs_raster_routine *routine = bs_move_entry(&build->raster, moves, block, entry);
            if (routine)
                bs_arm_add_address(table, routine->name);
            else
                bs_arm_add_data(table, 0);
        }
}
