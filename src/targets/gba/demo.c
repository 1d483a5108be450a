#include "targets/gba/demo.h"

#include "asm/arm_text.h"
#include "targets/gba/pack.h"

enum { GAP = 3, FRAMES_A_PAGE = 120, BACKGROUND_2 = 0x400, IO = 4, COUNTER = 5, SLATE = 0x2886 };

// The source is in r1.
static void start_dma(bs_arm_code *code, uint32_t destination, uint32_t control) {
    bs_arm_set(code, 2, destination);
    bs_arm_set(code, 3, control);
    bs_arm_set(code, 0, GBA_DMA3);
    bs_arm_add(code, bs_arm_multiple(ARM_IA, 0, 0xE));
}

// The address follows the instruction that loads it, with a branch between.
static void load_address(bs_arm_code *code, int rd, const char *symbol) {
    size_t over = bs_arm_branch_to(code, ARM_ALWAYS, 0), literal = bs_arm_add_address(code, symbol);
    bs_arm_land(code, over);
    bs_arm_load_from(code, rd, literal);
}

static void set_register(bs_arm_code *code, uint32_t address, uint32_t value) {
    bs_arm_set(code, 0, value);
    bs_arm_add(code, bs_arm_single(ARM_WORD, 0, IO, (int)(address - GBA_IO), ARM_OFFSET));
}

static void wait_frames(bs_arm_code *code, uint32_t frames) {
    bs_arm_set(code, COUNTER, frames);
    size_t again = code->count;
    for (int arriving = 0; arriving < 2; arriving++) {
        size_t poll =
            bs_arm_add(code, ARM_LOAD | bs_arm_single(ARM_HALF, 0, IO, GBA_VCOUNT - GBA_IO, ARM_OFFSET));
        bs_arm_add(code, bs_arm_alu(ARM_CMP, 0, 0, bs_arm_immediate(GBA_HEIGHT)));
        bs_arm_branch_to(code, arriving ? ARM_NE : ARM_EQ, poll);
    }
    bs_arm_add(code, bs_arm_alu(ARM_SUB, COUNTER, COUNTER, bs_arm_immediate(1) | ARM_SET_FLAGS));
    bs_arm_branch_to(code, ARM_NE, again);
}

// Pages are drawn with the screen off.
static void begin_page(const gba_build *build, bs_arm_code *code) {
    const gba_options *options = &build->options;
    uint32_t colour = build->raster.art.background != BS_CLEAR
                          ? build->raster.colours[build->raster.art.background]
                      : options->mode == 3 ? SLATE
                                           : 0;
    set_register(code, GBA_IO, (uint32_t)options->mode);
    bs_arm_set(code, 0, colour * (options->mode == 3 ? 0x10001 : 0x1010101));
    bs_arm_add(code, bs_arm_single(ARM_WORD, 0, ARM_SP, 0, ARM_OFFSET));
    bs_arm_add(code, bs_arm_alu(ARM_MOV, 1, 0, ARM_SP));
    start_dma(code, GBA_VRAM,
              GBA_DMA_FILL_WORDS | (uint32_t)(GBA_WIDTH * GBA_HEIGHT * options->pixel_bytes / 4));
}

static void show_page(const gba_build *build, bs_arm_code *code) {
    wait_frames(code, 1);
    set_register(code, GBA_IO, BACKGROUND_2 | (uint32_t)build->options.mode);
    wait_frames(code, FRAMES_A_PAGE);
}

static void draw_pages(const gba_build *build, bs_arm_code *code) {
    int x = 0, y = 0, tallest = 0, pages = 1;
    size_t first_page = code->count;
    begin_page(build, code);
    BS_EACH(const bs_raster_routine, routine, build->raster.routines) {
        const bs_frame *frame = routine->frame;
        gba_function function = bs_gba_function_of(&build->raster, routine);
        if (routine->action != BS_DRAW || routine->style != BS_WHOLE || routine != function.routines)
            continue;
        int step = function.count < build->options.word_pixels ? build->options.word_pixels : 1;
        int first = -frame->origin_x & (step - 1);
        x += (first - x) & (step - 1);
        if (x + frame->width > GBA_WIDTH && tallest) {
            y += tallest + GAP;
            x = first;
            tallest = 0;
        }
        if (y + frame->height > GBA_HEIGHT) {
            show_page(build, code);
            begin_page(build, code);
            x = first;
            y = 0;
            tallest = 0;
            pages++;
        }
        load_address(code, 2, routine->name);
        bs_arm_set(code, 0, (uint32_t)(x + frame->origin_x));
        bs_arm_set(code, 1, (uint32_t)(y + frame->origin_y));
        bs_arm_add(code, bs_arm_alu(ARM_MOV, ARM_LR, 0, ARM_PC));
        bs_arm_add(code, bs_arm_alu(ARM_MOV, ARM_PC, 0, 2));
        x += frame->width + GAP;
        tallest = BS_MAX(tallest, frame->height);
    }
    size_t showing = code->count;
    show_page(build, code);
    bs_arm_branch_to(code, ARM_ALWAYS, pages > 1 ? first_page : showing);
}

// Gives the demo's code, which has set up the memory.
static bs_arm_code *begin_demo(gba_build *build) {
    bs_arm_program *program = &build->program;
    bs_arm_code *code = &bs_arm_add_piece(program, "(demo)", ARM_IN_ROM, NULL)->code;
    bs_arm_set(code, IO, GBA_IO);
    set_register(code, GBA_WAITCNT, GBA_USUAL_WAITCNT);
    if (program->iwram.size) {
        load_address(code, 1, "(IWRAM's contents)");
        start_dma(code, GBA_IWRAM, GBA_DMA_COPY_WORDS | (uint32_t)program->iwram.size / 4);
    }
    if (build->options.mode == 4) {
        load_address(code, 1, bs_strings_add(&build->raster.strings, "%s_palette", build->raster.name));
        start_dma(code, GBA_PALETTE, GBA_DMA_COPY_WORDS | 128);
    }
    return code;
}

static bool end_demo(gba_build *build, bs_buffer *image, bs_diagnostics *diagnostics) {
    bs_arm_program *program = &build->program;
    const bs_settings *settings = build->raster.request->settings;
    bs_arm_add_piece(program, "(IWRAM's contents)", ARM_IN_ROM, NULL);
    bs_arm_link(program, GBA_PROGRAM_AT, GBA_IWRAM, GBA_EWRAM);

    bs_arm_code start = {0};
    bs_arm_branch_to(&start, ARM_ALWAYS, (bs_arm_address(program, "(demo)") - GBA_ROM) / 4);
    bs_buffer_add_le(image, start.at->word, 4);
    free(start.at);
    bs_buffer_extend(image, GBA_PROGRAM_AT - GBA_ROM - image->size);
    bs_buffer_add(image, program->rom.data, program->rom.size);
    bs_buffer_add(image, program->iwram.data, program->iwram.size);
    return bs_gba_fix_header(image, bs_setting(settings, "demo"), settings, diagnostics);
}

bool bs_gba_make_sprite_demo(bs_raster_build *raster, bs_buffer *image, bs_diagnostics *diagnostics) {
    gba_build *build = (gba_build *)raster;
    draw_pages(build, begin_demo(build));
    return end_demo(build, image, diagnostics);
}

// r4 holds the address of the registers.
static const char pan[] = "        ldr     r5, =STEPS\n"
                          "        ldr     r6, =0x04FFB117         @ where marks go\n"
                          "        mov     r0, #5                  @ loading\n"
                          "        strb    r0, [r6]\n"
                          "        mov     lr, pc\n"
                          "        ldr     pc, =RESET\n"
                          "        ldr     r0, =FIRST_X\n"
                          "        ldr     r1, =FIRST_Y\n"
                          "        mov     lr, pc\n"
                          "        ldr     pc, =DRAW\n"
                          "        bl      wait\n"
                          "        ldr     r0, =DISPLAY\n"
                          "        strh    r0, [r4]\n"
                          "done:   mov     r0, #4                  @ the picture is finished\n"
                          "        strb    r0, [r6]\n"
                          "        bl      wait\n"
                          "        mov     r0, #3                  @ a pass begins\n"
                          "        strb    r0, [r6]\n"
                          "        cmp     r5, #0\n"
                          "        beq     done\n"
                          "        sub     r5, r5, #1\n"
                          "        mov     r0, #0\n"
                          "        mov     lr, pc\n"
                          "        ldr     pc, =SCROLL\n"
                          "        b       done\n"
                          "wait:   ldrh    r0, [r4, #6]\n"
                          "        cmp     r0, #160\n"
                          "        beq     wait\n"
                          "poll:   ldrh    r0, [r4, #6]\n"
                          "        cmp     r0, #160\n"
                          "        bne     poll\n"
                          "        bx      lr\n";

bool bs_gba_make_map_demo(gba_build *build, const bs_level *level, bs_buffer *image,
                          bs_diagnostics *diagnostics) {
    bs_strings *strings = &build->raster.strings;
    const char *name = level->map->name;
    bs_pan path = bs_demo_pan(level, level->scrolls.at);
    const bs_arm_constant constants[] = {
        {"RESET", .symbol = bs_strings_add(strings, "%s_reset", name)},
        {"DRAW", .symbol = bs_strings_add(strings, "%s_draw", name)},
        {"SCROLL", .symbol = bs_strings_add(strings, "%s_scroll", name)},
        {"FIRST_X", path.x},
        {"FIRST_Y", path.y},
        {"STEPS", path.steps},
        {"DISPLAY", BACKGROUND_2 | build->options.mode},
        {0},
    };
    bs_arm_code *code = begin_demo(build);
    begin_page(build, code);
    bs_arm_branch(code, ARM_ALWAYS, "(pan)");
    bs_arm_piece *piece = bs_arm_add_piece(&build->program, "(pan)", ARM_IN_ROM, NULL);
    piece->entry = bs_arm_assemble(&piece->code, pan, constants, strings);
    return end_demo(build, image, diagnostics);
}
