#include "targets/vectrex/harness.h"

#include "targets/vectrex/pace.h"
#include "targets/vectrex/picture.h"

enum { RETURN = 0xFFF0, MOST_STACK = 10, MORE_FOR_C = 6, MOST_CYCLES = 20000000, KEPT_Y = 0xC9A5 };
enum { LEAST_IDLE = 20 }; // cycles; no useful routine is shorter

void bs_vx_fault(vx_harness *harness, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    harness->fault = harness->fault ? harness->fault : bs_vformat(format, arguments);
    va_end(arguments);
}

static void on_via(void *context, const bs_via_access *access) {
    vx_harness *harness = context;
    harness->touched_via = true;
    bs_vectrex_check(&harness->checker, access);
}

static void on_write(void *context, uint16_t address) {
    vx_harness *harness = context;
    int most_stack = MOST_STACK + (harness->from_c ? MORE_FOR_C : 0);
    if (!harness->owns_ram && (address < VECTREX_VIA || address >= VECTREX_VIA + VIA_REGISTERS) &&
        (address >= VECTREX_STACK || address < VECTREX_STACK - most_stack))
        bs_vx_fault(harness, "it writes to $%04X", address);
}

// The beam lags, so a trail belongs to the instruction that was running that long before.
static void add_mark(vx_harness *harness, const bs_vectrex_trail *trail, bs_stroke stroke) {
    size_t step = harness->step_ends.count;
    while (step && harness->step_ends.at[step - 1] + (uint64_t)harness->console->beam.lag >= trail->began)
        step--;
    const bs_point *ends = stroke.ends;
    bs_mark_kind kind = trail->zeroing ? BS_ZEROED : trail->brightness ? BS_STROKED : BS_MOVED;
    *BS_APPEND(harness->trace->marks) = (bs_mark){.kind = kind,
                                                  .step = BS_MIN(step, harness->step_ends.count - 1),
                                                  .x = (float)ends[0].x,
                                                  .y = (float)-ends[0].y,
                                                  .x2 = (float)ends[1].x,
                                                  .y2 = (float)-ends[1].y,
                                                  .rgb = (uint32_t)(2 * trail->brightness + 1) * 0x010101};
}

static void on_trail(void *context, const bs_vectrex_trail *trail) {
    vx_harness *harness = context;
    bs_stroke stroke = {
        .ends = {{trail->x / VECTREX_UNIT - harness->origin.x, trail->y / VECTREX_UNIT - harness->origin.y},
                 {trail->x2 / VECTREX_UNIT - harness->origin.x,
                  trail->y2 / VECTREX_UNIT - harness->origin.y}},
        .brightness = trail->brightness};
    bs_widen_bounds(&harness->reach, (bs_point){trail->x2 / VECTREX_UNIT, trail->y2 / VECTREX_UNIT});
    if (trail->brightness)
        *BS_APPEND(harness->lit) = stroke;
    if (harness->trace && harness->step_ends.count &&
        (trail->brightness || bs_distance(stroke.ends[0], stroke.ends[1]) > 0.5))
        add_mark(harness, trail, stroke);
}

vx_harness *bs_vx_harness_new(const bs_buffer *image, int profile, int ramp) {
    vx_harness *harness = bs_alloc(1, sizeof *harness);
    bs_vectrex_console *console = bs_vectrex_console_new();
    harness->console = console;
    harness->reach = BS_NO_BOUNDS;
    memcpy(console->cartridge, image->data, BS_MIN(image->size, sizeof console->cartridge));
    console->ramp = ramp;
    console->on_via = on_via;
    console->on_write = on_write;
    console->beam.follow = on_trail;
    console->context = harness;
    console->beam.context = harness;
    harness->checker = bs_vectrex_checker_new(&bs_vectrex_profiles[profile], ramp);
    return harness;
}

void bs_vx_harness_free(vx_harness *harness) {
    free(harness->console);
    free(harness->lit.at);
    free(harness->fault);
    free(harness->idle_calls.at);
    free(harness->step_ends.at);
    free(harness);
}

// A call of the user's would take some of the wait itself.
static void end_wait(vx_harness *harness) {
    if (harness->waited - VX_JSR >= LEAST_IDLE)
        harness->idle += harness->waited - VX_JSR;
    harness->waited = 0;
}

// An instruction waits if it runs during a ramp, leaves the VIA alone and changes no register that holds
// data.
static void count_waiting(vx_harness *harness, const bs_m6809 *before) {
    const bs_m6809 *cpu = &harness->console->cpu;
    if (!harness->stand_in_stack && harness->first_stand_in && cpu->pc >= harness->first_stand_in &&
        cpu->pc < VECTREX_CARTRIDGE_BYTES) {
        harness->stand_in_stack = cpu->s;
        *BS_APPEND(harness->idle_calls) = cpu->pc;
    }
    bool works = harness->touched_via || harness->stand_in_stack || cpu->a != before->a ||
                 cpu->b != before->b || cpu->x != before->x || cpu->u != before->u;
    if (cpu->s > harness->stand_in_stack)
        harness->stand_in_stack = 0;
    if (works)
        end_wait(harness);
    else if (harness->waited || before->cycles < harness->console->ramp_ends)
        harness->waited += (int64_t)(cpu->cycles - before->cycles);
}

static void add_step(vx_harness *harness, uint16_t address, uint64_t cycles) {
    char text[M6809_TEXT_SIZE];
    bs_vectrex_disassemble(harness->console, address, text);
    // A long wait is told as one step.
    size_t count = harness->step_ends.count;
    if (!count || strcmp(text, "nop") != 0 || strcmp(harness->trace->steps.at[count - 1].text, text) != 0) {
        *BS_APPEND(harness->trace->steps) = (bs_step){.text = bs_format("%s", text)};
        (void)BS_APPEND(harness->step_ends);
        count++;
    }
    harness->trace->steps.at[count - 1].cost += (float)cycles;
    harness->step_ends.at[count - 1] = harness->console->cpu.cycles;
}

void bs_vx_step(vx_harness *harness) {
    const bs_m6809 before = harness->console->cpu;
    harness->touched_via = false;
    if (!bs_vectrex_step(harness->console))
        bs_vx_fault(harness, "it meets an undefined instruction at $%04X", before.pc);
    count_waiting(harness, &before);
    if (harness->trace)
        add_step(harness, before.pc, harness->console->cpu.cycles - before.cycles);
}

int64_t bs_vx_call(vx_harness *harness, int address, int d, int delay) {
    bs_m6809 *cpu = &harness->console->cpu;
    cpu->cycles += (uint64_t)delay;
    uint64_t began = cpu->cycles;
    harness->idle = 0;
    harness->idle_calls.count = 0;
    cpu->s = VECTREX_STACK - 2;
    cpu->write(cpu->context, cpu->s, RETURN >> 8);
    cpu->write(cpu->context, cpu->s + 1, RETURN & 0xFF);
    cpu->pc = (uint16_t)address;
    cpu->a = (uint8_t)(d >> 8);
    cpu->b = (uint8_t)d;
    uint16_t rubbish = (uint16_t)(began * 0x9E37);
    cpu->u = rubbish;
    cpu->x = harness->x ? harness->x : cpu->u;
    harness->x = 0;
    cpu->y = KEPT_Y;
    while (cpu->pc != RETURN && !harness->fault) {
        bs_vx_step(harness);
        if (cpu->cycles - began > MOST_CYCLES)
            bs_vx_fault(harness, "it does not return");
    }
    end_wait(harness);
    if (cpu->s != VECTREX_STACK || cpu->y != KEPT_Y || cpu->dp != VECTREX_VIA >> 8)
        bs_vx_fault(harness, "it changes S, Y or DP");
    if (harness->from_c && cpu->u != rubbish)
        bs_vx_fault(harness, "it changes U, which C expects to be kept");
    return (int64_t)(cpu->cycles - began);
}

void bs_vx_rest(vx_harness *harness) {
    harness->console->cpu.cycles += 4 * VECTREX_LAG;
    bs_vectrex_settle(harness->console);
    harness->trace = NULL;
    harness->step_ends.count = 0;
}

void bs_vx_judge(vx_harness *harness, const bs_strokes *expected) {
    const uint8_t *via = harness->console->via;
    for (bs_vectrex_rule rule = 0; rule < VECTREX_RULES && !harness->fault; rule++) {
        if (!harness->checker.breaches[rule].count)
            continue;
        char *breach = bs_vectrex_describe_breach(&harness->checker, rule);
        bs_vx_fault(harness, "$%04X breaks %s", harness->checker.breaches[rule].address, breach);
        free(breach);
    }
    if (via[VIA_PCR] != VECTREX_PCR_ZERO || (via[VIA_ORB] & 0x1F) != VECTREX_MUX_CLOSED)
        bs_vx_fault(harness, "it does not end with a zero begun and the multiplexer closed");
    if (!harness->fault)
        harness->fault = bs_vx_compare(expected, &harness->lit);
}
