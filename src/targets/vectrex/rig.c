#include "targets/vectrex/rig.h"

enum { RETURN = 0xFFF0, MOST_STACK = 10, MOST_CYCLES = 20000000, KEPT_Y = 0xC9A5 };

void bs_vx_fault(vx_rig *rig, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rig->fault = rig->fault ? rig->fault : bs_vformat(format, arguments);
    va_end(arguments);
}

static void on_via(void *context, const bs_via_access *access) {
    bs_vectrex_check(&((vx_rig *)context)->checker, access);
}

static void on_write(void *context, uint16_t address) {
    if ((address < VECTREX_VIA || address >= VECTREX_VIA + VIA_REGISTERS) &&
        (address >= VECTREX_STACK || address < VECTREX_STACK - MOST_STACK))
        bs_vx_fault(context, "it writes to $%04X", address);
}

// The beam lags, so a trail belongs to the instruction that was running that long before.
static void add_mark(vx_rig *rig, const bs_vectrex_trail *trail, bs_stroke stroke) {
    size_t step = rig->step_ends.count;
    while (step && rig->step_ends.at[step - 1] + VECTREX_LAG >= trail->began)
        step--;
    const bs_point *ends = stroke.ends;
    *BS_APPEND(rig->story->marks) = (bs_mark){trail->zeroing      ? BS_ZEROED
                                              : trail->brightness ? BS_STROKED
                                                                  : BS_MOVED,
                                              BS_MIN(step, rig->step_ends.count - 1),
                                              (float)ends[0].x,
                                              (float)-ends[0].y,
                                              (float)ends[1].x,
                                              (float)-ends[1].y,
                                              (uint32_t)(2 * trail->brightness + 1) * 0x010101};
}

static void on_trail(void *context, const bs_vectrex_trail *trail) {
    vx_rig *rig = context;
    bs_stroke stroke = {
        {{trail->x / VECTREX_UNIT - rig->origin.x, trail->y / VECTREX_UNIT - rig->origin.y},
         {trail->x2 / VECTREX_UNIT - rig->origin.x, trail->y2 / VECTREX_UNIT - rig->origin.y}},
        trail->brightness};
    if (trail->brightness)
        *BS_APPEND(rig->lit) = stroke;
    if (rig->story && rig->step_ends.count &&
        (trail->brightness || bs_distance(stroke.ends[0], stroke.ends[1]) > 0.5))
        add_mark(rig, trail, stroke);
}

vx_rig *bs_vx_rig_new(const bs_buffer *image, int profile, int ramp) {
    vx_rig *rig = bs_alloc(1, sizeof *rig);
    bs_vectrex_console *console = rig->console = bs_vectrex_console_new();
    memcpy(console->cartridge, image->data, BS_MIN(image->size, sizeof console->cartridge));
    console->ramp = ramp;
    console->on_via = on_via;
    console->on_write = on_write;
    console->beam.follow = on_trail;
    console->context = console->beam.context = rig;
    rig->checker = bs_vectrex_checker_new(&bs_vectrex_profiles[profile], ramp);
    return rig;
}

void bs_vx_rig_free(vx_rig *rig) {
    free(rig->console);
    free(rig->lit.at);
    free(rig->fault);
    free(rig->step_ends.at);
    free(rig);
}

static void step(vx_rig *rig) {
    const bs_m6809 *cpu = &rig->console->cpu;
    uint64_t before = cpu->cycles;
    uint16_t address = cpu->pc;
    if (!bs_vectrex_step(rig->console))
        bs_vx_fault(rig, "it meets an undefined instruction at $%04X", address);
    if (!rig->story)
        return;
    char text[M6809_TEXT_SIZE];
    bs_vectrex_disassemble(rig->console, address, text);
    // A long wait is told as one step.
    size_t count = rig->step_ends.count;
    if (!count || strcmp(text, "nop") != 0 || strcmp(rig->story->steps.at[count - 1].text, text) != 0) {
        *BS_APPEND(rig->story->steps) = (bs_step){bs_format("%s", text)};
        (void)BS_APPEND(rig->step_ends);
        count++;
    }
    rig->story->steps.at[count - 1].cost += (float)(cpu->cycles - before);
    rig->step_ends.at[count - 1] = cpu->cycles;
}

long bs_vx_call(vx_rig *rig, int address, int d, int delay) {
    bs_m6809 *cpu = &rig->console->cpu;
    uint64_t began = cpu->cycles += (uint64_t)delay;
    cpu->s = VECTREX_STACK - 2;
    cpu->write(cpu->context, cpu->s, RETURN >> 8);
    cpu->write(cpu->context, cpu->s + 1, RETURN & 0xFF);
    cpu->pc = (uint16_t)address;
    cpu->a = (uint8_t)(d >> 8);
    cpu->b = (uint8_t)d;
    cpu->x = cpu->u = (uint16_t)(began * 0x9E37);
    cpu->y = KEPT_Y;
    while (cpu->pc != RETURN && !rig->fault) {
        step(rig);
        if (cpu->cycles - began > MOST_CYCLES)
            bs_vx_fault(rig, "it does not return");
    }
    if (cpu->s != VECTREX_STACK || cpu->y != KEPT_Y || cpu->dp != VECTREX_VIA >> 8)
        bs_vx_fault(rig, "it changes S, Y or DP");
    return (long)(cpu->cycles - began);
}

void bs_vx_rest(vx_rig *rig) {
    rig->console->cpu.cycles += 4 * VECTREX_LAG;
    bs_vectrex_settle(rig->console);
    rig->story = NULL;
    rig->step_ends.count = 0;
}
