// Runs every blit_ routine by itself, since a game may call those that no picture does.
#include "targets/vectrex/proof.h"

static int64_t call(const vx_program *program, vx_harness *harness, const char *name, int d) {
    return bs_vx_call(harness, bs_vx_symbol(program, name, ""), d, VX_QUICKEST_CALL);
}

static void judge_dark(vx_harness *harness) {
    bs_vx_rest(harness);
    bs_vx_judge(harness, &(bs_strokes){0});
}

static void expect_brightness(vx_harness *harness, const char *name, int brightness) {
    if (harness->console->holds[VECTREX_HOLD_BRIGHTNESS] != brightness)
        bs_vx_fault(harness, "%s does not leave the brightness at %d", name, brightness);
}

static void prove_waits(const vx_program *program, vx_harness *harness) {
    int wait = bs_vx_symbol(program, "blit_wait", "");
    for (int before = 0; before <= VX_SLED; before++)
        if (bs_vx_call(harness, wait - before, 0, VX_JSR) != VX_RTS + 2 * before)
            bs_vx_fault(harness, "blit_wait-%d takes the wrong time", before);
}

static void prove_mover(const vx_program *program, vx_harness *harness, const vx_mover *mover) {
    static const bs_point places[] = {{0, 0}, {127, -127}, {-127, 127}, {1, -1}, {-64, 37}, {100, 101}};
    const bs_vectrex_beam *beam = &harness->console->beam;
    for (size_t i = 0; i < 2 * BS_COUNT(places); i++) {
        bs_point place = places[i / 2];
        bool sets_brightness = i % 2 == 0;
        int brightness = BS_BRIGHTEST - (int)(i / 2);
        harness->x = sets_brightness ? (uint16_t)(0x0500 + brightness) : 0;
        bs_vx_call(harness, bs_vx_symbol(program, mover->name, sets_brightness ? "_lit" : ""),
                   vx_position_word(place), VX_QUICKEST_CALL);
        harness->console->cpu.cycles += (uint64_t)mover->ramp_left;
        bs_vx_rest(harness);
        if (bs_distance((bs_point){beam->x / VECTREX_UNIT, beam->y / VECTREX_UNIT}, place) > 0.01)
            bs_vx_fault(harness, "%s does not reach (%g, %g)", mover->name, place.x, place.y);
        expect_brightness(harness, mover->name, brightness);
        call(program, harness, "blit_zero", 0);
    }
    judge_dark(harness);
}

static void add_call(const vx_program *program, const char *name, bs_buffer *code) {
    enum { JSR = 0xBD };
    int address = bs_vx_symbol(program, name, "");
    bs_buffer_add(code, (const uint8_t[]){JSR, (uint8_t)(address >> 8), (uint8_t)address}, 3);
}

// Between them, the two lists take every path through the driver. An odd scale is lit.
static void prove_lists(const vx_program *program, vx_harness *harness) {
    enum { RTS = 0x39, VECTORS = 5 };
    static const struct {
        const char *entry;
        struct {
            int8_t scale, y, x;
        } vectors[VECTORS];
    } lists[] = {
        {"blit_list", {{27, 20, 10}, {8, 0, 50}, {10, 50, 0}, {27, 0, -50}, {29, -60, 5}}},
        {"blit_list_later", {{8, -40, -40}, {27, 70, 20}, {12, 5, 9}, {27, -9, 60}, {6, 1, 1}}},
    };
    bs_buffer code = {0};
    bs_strokes expected = {0};
    bs_point at = {0};
    add_call(program, "blit_release", &code);
    for (size_t list = 0; list < BS_COUNT(lists); list++) {
        add_call(program, lists[list].entry, &code);
        bs_buffer_add(&code, lists[list].vectors, sizeof lists[list].vectors);
        bs_buffer_add_le(&code, 0, 1);
        for (int i = 0; i < VECTORS; i++) {
            int scale = (uint8_t)lists[list].vectors[i].scale;
            double units = (double)(scale + program->build->options.ramp) / VECTREX_UNIT;
            bs_point to = {at.x + lists[list].vectors[i].x * units, at.y + lists[list].vectors[i].y * units};
            if (scale % 2)
                *BS_APPEND(expected) = (bs_stroke){.ends = {at, to}, .brightness = BS_BRIGHTEST};
            at = to;
        }
    }
    add_call(program, "blit_zero", &code);
    bs_buffer_add_le(&code, RTS, 1);
    memcpy(harness->console->bios + 1, code.data, code.size); // the cartridge may be full
    call(program, harness, "blit_brightness", BS_BRIGHTEST);
    bs_vx_call(harness, VECTREX_BIOS + 1, 0, VX_QUICKEST_CALL);
    bs_vx_rest(harness);
    bs_vx_judge(harness, &expected);
    harness->lit.count = 0;
    free(expected.at);
    bs_buffer_free(&code);
}

static void prove_sweep(const vx_program *program, vx_harness *harness) {
    const double corner = (double)VX_SWEEP_REACH / VECTREX_UNIT - 1;
    harness->reach = BS_NO_BOUNDS;
    call(program, harness, "blit_sweep", 0);
    judge_dark(harness);
    bs_bounds reach = harness->reach;
    if (fmax(reach.left, reach.bottom) > -corner || fmin(reach.right, reach.top) < corner)
        bs_vx_fault(harness, "blit_sweep does not reach its corners");
}

static void prove_end(const vx_program *program, vx_harness *harness) {
    const bs_vectrex_console *console = harness->console;
    call(program, harness, "blit_end", 0);
    judge_dark(harness);
    if (console->via[VIA_ACR] != 0x98 || console->via[VIA_SHIFT] || console->via[VIA_DDRB] != 0x9F ||
        console->via[VIA_DDRA] != 0xFF || (console->t1.latch & 0xFF) != 0x7F ||
        console->holds[VECTREX_HOLD_REFERENCE])
        bs_vx_fault(harness, "blit_end does not leave the VIA as the BIOS expects it");
}

char *bs_vx_prove_runtime(const vx_program *program, int lag) {
    const vx_runtime *runtime = &program->build->runtime;
    vx_harness *harness = bs_vx_start_harness(program, lag);
    prove_waits(program, harness);
    for (int brightness = 0; brightness <= BS_BRIGHTEST; brightness += 42) {
        call(program, harness, "blit_brightness", brightness);
        expect_brightness(harness, "blit_brightness", brightness);
    }
    for (int i = 0; i < runtime->mover_count; i++)
        prove_mover(program, harness, &runtime->movers[i]);
    prove_lists(program, harness);
    prove_sweep(program, harness);
    prove_end(program, harness);
    return bs_vx_finish_harness(harness);
}
