#include "targets/vectrex/runtime.h"

#include "targets/vectrex/schedule.h"

enum { NOW = 0 };

static void write_return(vx_code *code) {
    bs_vx_op(code, VX_RTS, 1, "rts");
}

static void set_register(vx_code *code, int reg, int value, int time, const char *why) {
    bs_vx_op(code, 2, 2, "lda #$%02X", value);
    bs_vx_store(code, "sta", 4, reg, time, why);
}

// The first of the two registers is written at `time`.
static void set_pair(vx_code *code, const char *store, int reg, int values, int time, const char *why) {
    bs_vx_op(code, 3, 3, "ld%s #$%04X", store + 2, values);
    bs_vx_store(code, store, 5, reg, time + 1, why);
}

// Returns when.
static int open_mux(vx_code *code, int time) {
    bs_vx_store(code, "dec", 6, VIA_ORB, time, "open");
    return code->clock;
}

// ---- Entering and leaving ----

void bs_vx_write_names(vx_code *code) {
    bs_vx_remark(
        code,
        "\nThe VIA, and its registers in the direct page. The mux joins the DAC to the Y, reference or\n"
        "brightness hold; scale and go are timer 1; beam is $CC to zero, $CE for dark and $EE for lit.");
    bs_vx_label(code, "%-23s equ     $%04X", "blit_via", VECTREX_VIA);
    for (int reg = 0; reg < VIA_REGISTERS; reg++)
        if (bs_vx_register_names[reg])
            bs_vx_equate(code, reg, "blit_%s", bs_vx_register_names[reg]);
}

static void write_begin(vx_code *code) {
    bs_vx_remark(code, "\nTakes over from the BIOS: sets DP, lets PCR blank the beam, and begins a zero.");
    bs_vx_label(code, "blit_begin");
    bs_vx_op(code, 2, 2, "lda #$%02X", VECTREX_VIA >> 8);
    bs_vx_op(code, 6, 2, "tfr a,dp");
    set_pair(code, "std", VIA_DDRB, 0x9FFF, NOW, "as the BIOS has them");
    set_pair(code, "std", VIA_ACR, VIA_ACR_T1_RAMPS << 8 | VECTREX_PCR_ZERO, NOW,
             "timer 1 ramps; dark, zeroing");
    set_register(code, VIA_ORB, VECTREX_MUX_CLOSED, NOW, "close");
    write_return(code);
}

// Returns its cycles.
static int write_settle(vx_code *code, const bs_vectrex_profile *rules) {
    int began = code->clock, zeroed = began - VX_HANDOVER - VX_QUICKEST_CALL;
    bs_vx_remark(code, "\nRefreshes the zero reference, and waits until the beam is at the centre.");
    bs_vx_label(code, "blit_settle");
    set_pair(code, "std", VIA_ORB, 0x0300, NOW, "choose, zero reference");
    int opened = open_mux(code, NOW);
    set_register(code, VIA_ORB, VECTREX_MUX_CLOSED, opened + rules->other_window, "close");
    bs_vx_pause(code, zeroed + rules->least_zero - code->clock - VX_RTS - VX_STORE);
    write_return(code);
    return code->clock - began;
}

static void write_end(vx_code *code) {
    bs_vx_remark(code, "\nHands back to the BIOS, as its Reset0Ref would leave things, with a scale of $7F.");
    bs_vx_label(code, "blit_end");
    set_pair(code, "std", VIA_SHIFT, 0x0098, NOW, "the shift register blanks the beam");
    set_register(code, VIA_T1_LOW, 0x7F, NOW, "scale");
}

static void write_small_routines(vx_runtime *runtime, const bs_vectrex_profile *rules) {
    vx_code *code = &runtime->code;
    write_end(code);
    int settling = write_settle(code, rules), began = code->clock;
    bs_vx_remark(code, "\nEnds a zero.");
    bs_vx_label(code, "blit_release");
    bs_vx_op(code, VX_QUICKEST_CALL + settling, 2, "bsr blit_settle");
    set_register(code, VIA_PCR, VECTREX_PCR_DARK, NOW, "end the zero");
    write_return(code);
    runtime->release_cycles = code->clock - began;

    began = code->clock;
    bs_vx_remark(code, "\nBegins a zero, after the last of some glyphs.");
    bs_vx_label(code, "blit_zero");
    set_register(code, VIA_PCR, VECTREX_PCR_ZERO, began + rules->settled_after - rules->dac_after,
                 "blank and zero");
    write_return(code);
    runtime->zero_cycles = code->clock - began;

    began = code->clock;
    bs_vx_remark(code, "\nSets the brightness to B, from 0 to 127.");
    bs_vx_label(code, "blit_brightness");
    bs_vx_op(code, 2, 2, "lda #$05");
    bs_vx_store(code, "std", 5, VIA_ORB, NOW, "choose, brightness");
    int opened = open_mux(code, NOW);
    set_register(code, VIA_ORB, VECTREX_MUX_CLOSED, opened + rules->other_window, "close");
    write_return(code);
    runtime->brightness_cycles = code->clock - began;

    bs_vx_remark(code, "\nA call to blit_wait takes 13 cycles, and 2 more for each byte before it.");
    bs_vx_label(code, "blit_delay");
    for (int i = 0; i < VX_SLED; i += 8)
        bs_vx_op(code, 16, 8, "fdb $1212,$1212,$1212,$1212 NOPs");
    bs_vx_label(code, "blit_wait");
    write_return(code);
}

// ---- Moving to a sprite ----

// What is done to the position in D before a ramp takes it as its strengths.
enum { HALVE = 1, LESS_WHOLE = 2, NEGATE = 4 };

typedef struct {
    int changes;
    bool is_long;
} move_leg;

static void change_position(vx_code *code, int changes) {
    if (changes & HALVE) {
        bs_vx_op(code, 7, 2, "pshs d in two halves, to keep the strengths low");
        bs_vx_op(code, 2, 1, "asra");
        bs_vx_op(code, 2, 1, "asrb");
    }
    if (changes & LESS_WHOLE) {
        bs_vx_op(code, 6, 2, "suba ,s+");
        bs_vx_op(code, 6, 2, "subb ,s+");
    }
    if (changes & NEGATE) {
        bs_vx_op(code, 2, 1, "nega");
        bs_vx_op(code, 2, 1, "negb");
    }
}

static void write_mover(vx_code *code, const vx_pace *pace, const move_leg *legs, int count, int long_time,
                        vx_mover *mover) {
    const bs_vectrex_profile *rules = pace->rules;
    int lit_entry = code->clock, released = 0, end = -VECTREX_FRAME_CYCLES;
    bs_vx_label(code, "%s_lit", mover->name);
    bs_vx_store(code, "stx", 5, VIA_ORB, NOW, "choose, brightness");
    int entry = open_mux(code, NOW);
    bs_vx_label(code, "%s", mover->name);
    set_pair(code, "stx", VIA_ORB, 0x0300, entry + rules->other_window, "close, zero reference");
    int opened = open_mux(code, NOW);
    for (int i = 0; i < count; i++) {
        int time = legs[i].is_long ? long_time : pace->shortest;
        change_position(code, legs[i].changes);
        if (!i)
            set_pair(code, "stx", VIA_ORB, 0x0100, opened + rules->other_window, "close");
        bs_vx_store(code, "sta", 4, VIA_ORA, end + rules->dac_after, "y");
        opened = open_mux(code, end + rules->settled_after);
        bs_vx_op(code, 3, 3, "ldx #$%02X00", time - pace->ramp);
        if (i + 1 < count) {
            bs_vx_store(code, "inc", 6, VIA_ORB, opened + rules->y_window, "close");
            bs_vx_store(code, "stb", 4, VIA_ORA, NOW, "x");
        } else {
            bs_vx_op(code, 2, 2, "lda #$01");
            bs_vx_store(code, "std", 5, VIA_ORB, opened + rules->y_window + 1, "close, x");
        }
        if (!i) {
            set_pair(code, "stu", VIA_ACR, VIA_ACR_T1_RAMPS << 8 | VECTREX_PCR_DARK,
                     entry - VX_HANDOVER + rules->least_zero - 1, "end the zero");
            released = code->clock;
        }
        bs_vx_store(code, "stx", 5, VIA_T1_LOW, NOW, "scale, go");
        end = code->clock + time + pace->late;
    }
    write_return(code);
    mover->cycles[0] = code->clock - entry;
    mover->cycles[1] = code->clock - lit_entry;
    mover->since_zero = code->clock - released;
    mover->ramp_left = end - code->clock;
}

static void write_movers(vx_runtime *runtime, const vx_pace *pace) {
    static const move_leg plain[2][2] = {{{0, true}}, {{HALVE, true}, {LESS_WHOLE | NEGATE, true}}},
                          steady[2][4] = {{{NEGATE}, {NEGATE, true}},
                                          {{HALVE | NEGATE}, {NEGATE, true}, {LESS_WHOLE}, {NEGATE, true}}};
    vx_code *code = &runtime->code;
    int halved = pace->rules->strongest < VECTREX_UNIT;
    bs_vx_remark(code,
                 "\nEnds a zero, starts a move to y = A, x = B, and returns while the beam is on its way.\n"
                 "The _lit entry takes $0500 plus a brightness in X.");
    runtime->movers[VX_PLAIN_MOVE] = (vx_mover){.name = "blit_move", .sum = VECTREX_UNIT};
    write_mover(code, pace, plain[halved], 1 + halved, VECTREX_UNIT, &runtime->movers[VX_PLAIN_MOVE]);
    runtime->mover_count = 1;
    if (pace->rules->most_strength_sum == VECTREX_UNBOUNDED)
        return;
    bs_vx_remark(code,
                 "\nThe same, after a short move the other way, so that a console's ramp error cancels.");
    runtime->movers[VX_STEADY_MOVE] = (vx_mover){.name = "blit_steady"};
    write_mover(code, pace, steady[halved], 2 + 2 * halved, VECTREX_UNIT + pace->shortest,
                &runtime->movers[VX_STEADY_MOVE]);
    runtime->mover_count = VX_MOVES;
}

// ---- Lists. The cycles of each path are in pace.c. ----

static void write_fetch(vx_code *code) {
    bs_vx_op(code, 7, 2, "pulu a,b the next scale and y");
    bs_vx_store(code, "sta", 4, VIA_T1_LOW, NOW, "scale");
    bs_vx_op(code, 2, 1, "lsra  carry: it is lit");
}

void bs_vx_await_ramp(vx_code *code) {
    bs_vx_op(code, 2, 2, "lda #$%02X", VIA_FLAG_T1);
    bs_vx_op(code, 4, 2, "bita <blit_flags wait for the ramp");
    bs_vx_op(code, 3, 2, "beq *-2");
}

static void write_vector(vx_code *code) {
    bs_vx_store(code, "clr", 6, VIA_ORB, NOW, "open");
    bs_vx_op(code, 2, 2, "lda #$01");
    bs_vx_op(code, 6, 2, "ldb ,u+");
    bs_vx_store(code, "std", 5, VIA_ORB, NOW, "close, x");
    bs_vx_store(code, "clr", 6, VIA_T1_HIGH, NOW, "go");
}

static void write_driver(vx_code *code, const vx_pace *pace) {
    bs_vx_remark(
        code, "\nDraws the list that follows the call: scale, y and x for each vector, and then 0. An odd\n"
              "scale is lit. blit_list starts at rest, and blit_list_later after a ramp.");
    bs_vx_label(code, "blit_list");
    bs_vx_op(code, 7, 2, "puls u");
    write_fetch(code);
    bs_vx_op(code, 3, 2, "bra blit_list_which");
    bs_vx_label(code, "blit_list_later");
    bs_vx_op(code, 7, 2, "puls u");
    bs_vx_op(code, 3, 2, "bra blit_list_fetch");
    bs_vx_label(code, "blit_list_lit");
    bs_vx_store(code, "stb", 4, VIA_ORA, code->clock + 4 + pace->driver_pause, "y");
    bs_vx_label(code, "blit_list_open");
    write_vector(code);
    write_fetch(code);
    bs_vx_await_ramp(code);
    bs_vx_op(code, 3, 2, "bcs blit_list_lit");
    bs_vx_label(code, "blit_list_dark");
    bs_vx_op(code, 2, 2, "lda #$%02X", VECTREX_PCR_DARK);
    bs_vx_store(code, "stb", 4, VIA_ORA, code->clock + 4 + pace->driver_pause, "y");
    bs_vx_store(code, "sta", 4, VIA_PCR, NOW, "blank");
    bs_vx_op(code, 5, 2, "lda -2,u");
    bs_vx_op(code, 3, 2, "beq blit_list_done");
    write_vector(code);
    bs_vx_label(code, "blit_list_fetch");
    write_fetch(code);
    bs_vx_await_ramp(code);
    bs_vx_label(code, "blit_list_which");
    bs_vx_op(code, 3, 2, "bcc blit_list_dark");
    bs_vx_store(code, "stb", 4, VIA_ORA, code->clock + 4 + pace->driver_pause, "y");
    set_register(code, VIA_PCR, VECTREX_PCR_LIT, NOW, "light");
    bs_vx_op(code, 3, 2, "bra blit_list_open");
    bs_vx_label(code, "blit_list_done");
    bs_vx_op(code, 4, 2, "jmp -1,u");
}

static void write_sweep(vx_code *code, const vx_pace *pace) {
    bs_vx_remark(code, "\nSweeps the dark beam to two far corners, as the BIOS does once a frame.");
    bs_vx_label(code, "blit_sweep");
    for (int way = 1; way >= -1; way -= 2) {
        int strength = way * pace->rules->strongest;
        vx_scheduling how = {.pace = pace,
                             .zeroing = true,
                             .zero_began = code->clock - (way > 0 ? VX_HANDOVER : 0),
                             .idle_calls = &(vx_idle_queue){0}};
        vx_vector move = {.x = strength, .y = strength, .time = VX_SWEEP_REACH / abs(strength)};
        bs_vx_schedule(&how, &(vx_vectors){.at = &move, .count = 1}, code);
    }
    write_return(code);
}

vx_runtime bs_vx_runtime(int profile, int ramp) {
    vx_runtime runtime = {0};
    vx_pace unrolled = bs_vx_pace(profile, ramp, false), compact = bs_vx_pace(profile, ramp, true);
    write_begin(&runtime.code);
    write_small_routines(&runtime, unrolled.rules);
    write_movers(&runtime, &unrolled);
    write_driver(&runtime.code, &compact);
    write_sweep(&runtime.code, &unrolled);
    return runtime;
}
