// A cartridge that shows every frame, a screenful at a time. It is straight-line code, like the routines
// themselves.
#include "targets/gba/build.h"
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
    uint32_t colour = build->art.background != BS_CLEAR ? build->colours[build->art.background]
                      : options->mode == 3              ? SLATE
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
    BS_EACH(const gba_routine, routine, build->routines) {
        const bs_frame *frame = routine->frame;
        if (routine->action != GBA_DRAW || routine->style != GBA_WHOLE)
            continue;
        int step = routine->phases == 1 ? build->options.phases : 1, first = -frame->origin_x & (step - 1);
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
            y = tallest = 0;
            pages++;
        }
        load_address(code, 2, routine->names[0]);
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

bool bs_gba_make_demo(gba_build *build, bs_buffer *image, bs_diagnostics *diagnostics) {
    bs_arm_program *program = &build->program;
    bs_arm_code *code = &bs_arm_add_piece(program, "(demo)", ARM_IN_ROM, NULL)->code;
    bs_arm_set(code, IO, GBA_IO);
    set_register(code, GBA_WAITCNT, GBA_USUAL_WAITCNT);
    if (program->iwram.size) {
        load_address(code, 1, "(IWRAM's contents)");
        start_dma(code, GBA_IWRAM, GBA_DMA_COPY_WORDS | (uint32_t)program->iwram.size / 4);
    }
    if (build->options.mode == 4) {
        load_address(code, 1, bs_strings_add(&build->strings, "%s_palette", build->name));
        start_dma(code, GBA_PALETTE, GBA_DMA_COPY_WORDS | 128);
    }
    draw_pages(build, code);
    bs_arm_add_piece(program, "(IWRAM's contents)", ARM_IN_ROM, NULL);
    bs_arm_link(program, GBA_PROGRAM_AT, GBA_IWRAM);

    bs_arm_code start = {0};
    bs_arm_branch_to(&start, ARM_ALWAYS, (bs_arm_address(program, "(demo)") - GBA_ROM) / 4);
    bs_buffer_add_le(image, start.at->word, 4);
    free(start.at);
    bs_buffer_extend(image, GBA_PROGRAM_AT - GBA_ROM - image->size);
    bs_buffer_add(image, program->rom.data, program->rom.size);
    bs_buffer_add(image, program->iwram.data, program->iwram.size);
    return bs_gba_fix_header(image, bs_setting(build->request->settings, "demo"), build->request->settings,
                             diagnostics);
}
