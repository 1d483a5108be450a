#include "targets/easy68k/rig.h"

#include "base/random.h"
#include "cpu/m68000_disassemble.h"

enum {
    RETURN = 0x800,
    PLAIN_LOOP = 0x2000,
    STACK_END = 0x8000,
    STACK_BYTES = 256,
    PIXELS = EASY_ORIGIN + EASY_MOST_BYTES,
    MOST_INSTRUCTIONS = 1 << 26,
    UNPAINTED = 0, // these two have no alpha, as every real colour has
    STALE_COLOUR = 1,
};

static void fail(easy_rig *rig, const char *what) {
    if (!rig->fault)
        rig->fault = bs_format("at %d,%d it %s", rig->trial->arguments[0], rig->trial->arguments[1], what);
    rig->cpu->deadline = 0;
}

static void observe(void *context, bs_box box, uint32_t colour) {
    easy_rig *rig = context;
    const easy_trial *trial = rig->trial;
    if (box.left < 0 || box.top < 0 || box.right >= rig->canvas.bitmap.width ||
        box.bottom >= rig->canvas.bitmap.height)
        fail(rig, "painted outside its picture");
    if (!trial->story)
        return;
    float x = (float)trial->part.left, y = (float)trial->part.top;
    *BS_APPEND(trial->story->marks) = (bs_mark){
        BS_PAINTED,           trial->story->steps.count - 1, x + (float)box.left, y + (float)box.top,
        x + (float)box.right, y + (float)box.bottom,         colour & BS_RGB};
}

static bool is_certain(const easy_rig *rig, int task, const uint32_t *d) {
    bool one_column = (int16_t)d[1] == (task == EASY_LINE_TO ? rig->canvas.pen_x : (int16_t)d[3]),
         one_row = (int16_t)d[2] == (task == EASY_LINE_TO ? rig->canvas.pen_y : (int16_t)d[4]);
    switch (task) {
    case EASY_SET_PEN:
    case EASY_SET_FILL: return d[1] <= BS_RGB;
    case EASY_POINT: return true;
    case EASY_LINE: return one_column || one_row;
    case EASY_LINE_TO: return rig->pen_placed && (one_column || one_row);
    case EASY_RECTANGLE: return !(one_column && one_row);
    default: return false;
    }
}

static bool intercept(void *context, int vector) {
    easy_rig *rig = context;
    const easy_trial *trial = rig->trial;
    bs_m68000 *cpu = rig->cpu;
    if (cpu->instruction == RETURN) {
        rig->returned = true;
        cpu->deadline = 0;
        return true;
    }
    int task = (uint8_t)cpu->r[0];
    uint32_t d[5];
    memcpy(d, cpu->r, sizeof d);
    for (int i = 1; i < 5 && task >= EASY_POINT; i++)
        d[i] -= (uint32_t)(i & 1 ? trial->x - trial->frame->origin_x + trial->part.left
                                 : trial->y - trial->frame->origin_y + trial->part.top);
    if (vector != M68_TRAPS + 15)
        fail(rig, "caused an exception");
    else if (!is_certain(rig, task, d))
        fail(rig, "drew in a way whose pixels are not certain");
    else
        bs_canvas_draw(&rig->canvas, task, d);
    rig->pen_placed = task == EASY_LINE || task == EASY_LINE_TO;
    rig->costs.traps++;
    return true;
}

static bs_m68_permission watch(void *context, uint32_t address, int size, bool writing) {
    easy_rig *rig = context;
    uint32_t end = address + (uint32_t)size,
             code_end = EASY_ORIGIN + (uint32_t)rig->build->assembly.segments.at->bytes.size;
    if (address >= STACK_END - STACK_BYTES && end <= STACK_END + (writing ? 0 : 20))
        return M68_ALLOW;
    if (writing ||
        !((address >= EASY_ORIGIN && end <= code_end) || (address >= EASY_SCRATCH && end <= PLAIN_LOOP)))
        fail(rig, writing ? "wrote to memory" : "read memory that is not its own");
    return writing ? M68_IGNORE : M68_ALLOW;
}

static void load(bs_m68000 *cpu, uint32_t address, const bs_assembly *assembly) {
    memcpy(cpu->memory + address, assembly->segments.at->bytes.data, assembly->segments.at->bytes.size);
}

// As students write it. A0 points to a long for each pixel, which is negative for a clear one.
// D3 and D4 are x and y, and D1 and D2 the width and the height.
static const char plain_loop[] =
    " move.w d1,a1\n add.w d3,a1\n move.w d2,d6\n add.w d4,d6\n move.w d3,d7\n"
    "row move.w d7,d3\n"
    "pixel move.l (a0)+,d1\n bmi.s clear\n"
    " moveq #80,d0\n trap #15\n move.w d3,d1\n move.w d4,d2\n moveq #82,d0\n trap #15\n"
    "clear addq.w #1,d3\n cmp.w a1,d3\n blt.s pixel\n"
    " addq.w #1,d4\n cmp.w d6,d4\n blt.s row\n rts\n";

easy_rig *bs_easy_rig_new(const easy_build *build) {
    easy_rig *rig = bs_alloc(1, sizeof *rig);
    *rig = (easy_rig){build, bs_m68_new()};
    rig->cpu->hooks = (bs_m68_hooks){intercept, watch, .context = rig};
    bs_m68_poke(rig->cpu, RETURN, UINT32_MAX, 4);
    load(rig->cpu, EASY_ORIGIN, &build->assembly);
    bs_assembly plain = {0};
    bs_diagnostics none = {0};
    if (bs_easy_assemble(build, plain_loop, &plain, &none))
        load(rig->cpu, PLAIN_LOOP, &plain);
    bs_assembly_free(&plain);
    bs_diagnostics_free(&none);
    return rig;
}

void bs_easy_rig_free(easy_rig *rig) {
    if (!rig)
        return;
    bs_m68_free(rig->cpu);
    bs_picture_free(&rig->canvas.bitmap);
    free(rig->fault);
    free(rig);
}

// The caller has set the arguments.
static void call(easy_rig *rig, const easy_trial *trial, uint32_t entry) {
    bs_m68000 *cpu = rig->cpu;
    bs_box part = trial->part;
    bs_picture_free(&rig->canvas.bitmap);
    rig->canvas = (bs_canvas){
        bs_picture_new(BS_MAX(part.right - part.left + 1, 0), BS_MAX(part.bottom - part.top + 1, 0)),
        STALE_COLOUR,
        STALE_COLOUR,
        EASY_COPY_MODE,
        1,
        .observe = observe,
        .context = rig};
    rig->trial = trial;
    rig->costs.traps = rig->returned = rig->pen_placed = false;
    bs_m68_poke(cpu, cpu->r[M68_SP] = STACK_END, RETURN, 4);
    cpu->pc = entry;
    cpu->instructions = cpu->cycles = 0;
    while (!rig->returned && !rig->fault) {
        if (trial->story && cpu->pc != RETURN) {
            bs_buffer text = {0};
            bs_m68_disassemble(cpu, cpu->pc, &text);
            *BS_APPEND(trial->story->steps) = (bs_step){(char *)text.data, 1};
        }
        bs_m68_run(cpu, trial->story ? 1 : MOST_INSTRUCTIONS);
        if (cpu->instructions >= MOST_INSTRUCTIONS)
            fail(rig, "never returned");
    }
    rig->costs.instructions = (long)cpu->instructions - 1;
    rig->costs.cycles = (long)cpu->cycles;
}

static void check_picture(easy_rig *rig, const easy_trial *trial) {
    const bs_art *art = &rig->build->art;
    const uint32_t *drawn = rig->canvas.bitmap.pixels;
    for (int y = trial->part.top; y <= trial->part.bottom; y++)
        for (int x = trial->part.left; x <= trial->part.right; x++, drawn++) {
            int32_t pixel = bs_frame_pixel(trial->frame, x, y), colour = easy_painted(pixel, trial->erase);
            // Where the art is erased, what was there before is not the background.
            bool may_stay = pixel == BS_CLEAR || (colour == art->background && trial->erase == BS_CLEAR);
            colour = pixel == BS_CLEAR ? art->background : colour;
            if (*drawn == UNPAINTED
                    ? !may_stay
                    : colour == BS_CLEAR || *drawn != (BS_OPAQUE | art->palette.at[colour].rgb)) {
                char *what = bs_format("got the pixel %d,%d wrong", x, y);
                fail(rig, what);
                free(what);
                return;
            }
        }
}

bool bs_easy_run_trial(easy_rig *rig, const easy_trial *trial) {
    static const int argument_registers[4] = {3, 4, 1, 2};
    bs_m68000 *cpu = rig->cpu;
    bool for_c = rig->build->draft.for_c;
    bs_random random = {(uint64_t)trial->arguments[0] << 16 ^ (uint64_t)trial->arguments[1]};
    bs_random_fill(&random, (uint8_t *)cpu->r, sizeof cpu->r);
    for (int i = 0; i < 4; i++)
        if (for_c)
            bs_m68_poke(cpu, STACK_END + 4 + 4 * (uint32_t)i, (uint32_t)trial->arguments[i], 4);
        else if (i == 2 && trial->takes_string)
            cpu->r[M68_A0 + 1] = (uint32_t)trial->arguments[i];
        else
            cpu->r[argument_registers[i]] =
                cpu->r[argument_registers[i]] << 16 | (uint16_t)trial->arguments[i];
    uint32_t before[M68_SP];
    memcpy(before, cpu->r, sizeof before);
    cpu->watched = true;
    call(rig, trial, trial->entry);
    for (int i = for_c ? 2 : 5; i < M68_SP; i++)
        if (i != M68_A0 && i != M68_A0 + 1 && cpu->r[i] != before[i])
            fail(rig, "changed a register that it must keep");
    if (cpu->r[M68_SP] != STACK_END + 4)
        fail(rig, "moved the stack");
    check_picture(rig, trial);
    return !rig->fault;
}

long bs_easy_run_plain(easy_rig *rig, const easy_trial *trial) {
    bs_m68000 *cpu = rig->cpu;
    bs_box part = trial->part;
    int width = part.right - part.left + 1, height = part.bottom - part.top + 1;
    if (width * height > (M68_MEMORY - PIXELS) / 4)
        return 0;
    uint32_t address = cpu->r[M68_A0] = PIXELS;
    for (int y = part.top; y <= part.bottom; y++)
        for (int x = part.left; x <= part.right; x++, address += 4) {
            int32_t colour = easy_painted(bs_frame_pixel(trial->frame, x, y), trial->erase);
            bs_m68_poke(cpu, address, colour == BS_CLEAR ? UINT32_MAX : easy_colour(&rig->build->art, colour),
                        4);
        }
    cpu->r[1] = (uint32_t)width;
    cpu->r[2] = (uint32_t)height;
    cpu->r[3] = (uint32_t)(trial->x - trial->frame->origin_x + part.left);
    cpu->r[4] = (uint32_t)(trial->y - trial->frame->origin_y + part.top);
    cpu->watched = false;
    call(rig, trial, PLAIN_LOOP);
    check_picture(rig, trial);
    return rig->costs.instructions;
}
