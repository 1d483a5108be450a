// Writes straight-line drawing code while keeping track of the registers and of what the code costs.
// With no code attached it only counts, which is how the search tries a move.
//
// The cycle counts here are the search's own. They suppose a direct page that is not page-aligned.
#pragma once

#include "asm/w65816_code.h"
#include "targets/iigs/plan.h"
#include "targets/target.h"

// What a register holds: nothing known, or one of these plus a value.
enum {
    IIGS_UNKNOWN = 0,
    IIGS_WORD = 0x10000,
    IIGS_BYTE = 0x20000,    // only the low byte is known
    IIGS_ADDRESS = 0x48000, // the box's address, plus or minus an offset
};

static inline bool bs_iigs_is_address(int32_t contents) {
    return contents >= IIGS_ADDRESS - 0x8000;
}

typedef struct {
    int32_t a, x, y, d;
    int32_t s;          // IIGS_UNKNOWN while it is still the caller's stack
    uint8_t mode_flags; // W65_SHORT_A and W65_SHORT_INDEX
} iigs_registers;

// What the search minimises. A store costs `wait[n]` for the n cycles since the last one, plus `write` for
// each byte written, plus `byte` for each byte of code.
enum { IIGS_LONGEST_WAIT = 96, IIGS_CYCLE_COST = 64 };
typedef struct {
    int32_t wait[IIGS_LONGEST_WAIT], write, byte;
    int32_t cycle; // the mean cost of one more cycle
    bool bus_time;
} iigs_prices;

static inline int32_t bs_iigs_price(const iigs_prices *prices, int cycles, int bytes) {
    return cycles * prices->cycle + bytes * prices->byte;
}

// `byte_price` is in IIGS_CYCLE_COST to a cycle.
iigs_prices bs_iigs_prices(bool bus_time, int byte_price);
iigs_prices bs_iigs_goal_prices(bs_goal goal);

typedef struct {
    iigs_registers now;
    const iigs_prices *prices;
    int cycles, bytes; // since the last store
    int32_t cost;      // up to the last store
    bool carry;        // known all along: an address overflows just when a negative number is added
    bool data_bank_1;
    bs_w65_code *code; // or NULL
} iigs_coder;

// A coder at a routine's entry, where A holds the origin's address.
iigs_coder bs_iigs_coder(const iigs_plan *plan, const iigs_prices *prices, bool data_bank_1,
                         bs_w65_code *code);

static inline void bs_iigs_put(iigs_coder *coder, bs_w65_mnemonic mnemonic, bs_w65_mode mode, int value,
                               int bytes, int cycles) {
    coder->bytes += bytes;
    coder->cycles += cycles;
    if (coder->code)
        bs_w65_op(coder->code, mnemonic, mode, value);
}

static inline void bs_iigs_transfer(iigs_coder *coder, bs_w65_mnemonic mnemonic) {
    bs_iigs_put(coder, mnemonic, W65_IMP, 0, 1, 2);
}

static inline bool bs_iigs_holds(int32_t contents, int value, int width) {
    return width == 2
               ? contents == IIGS_WORD + value
               : contents != IIGS_UNKNOWN && !bs_iigs_is_address(contents) && (contents & 0xFF) == value;
}

// Prices what has been put since the last store. `unit` is what was just written, or NULL at the end.
void bs_iigs_charge(iigs_coder *coder, const iigs_unit *unit);

// Widths are 1 or 2; 0 leaves that one alone.
void bs_iigs_set_widths(iigs_coder *coder, int a_width, int index_width);
void bs_iigs_add(iigs_coder *coder, int amount);

// These take the address from A, S or D, one of which must hold it.
void bs_iigs_fetch_address(iigs_coder *coder);
void bs_iigs_point_a(iigs_coder *coder, int offset);
void bs_iigs_point_s(iigs_coder *coder, int offset);
void bs_iigs_point_d(iigs_coder *coder, int offset);

void bs_iigs_load_a(iigs_coder *coder, int value, int width);

// The registers through which a store can reach the screen.
typedef enum { IIGS_VIA_S, IIGS_VIA_D, IIGS_VIA_X } iigs_route;

static inline bool bs_iigs_reaches(int32_t base, int offset) {
    return (uint32_t)(IIGS_ADDRESS + offset - base) <= 0xFF;
}

// A load, store, TSB or TRB of the unit.
void bs_iigs_access(iigs_coder *coder, bs_w65_mnemonic mnemonic, iigs_route route, const iigs_unit *unit);

// Applies the unit's mask and value to A.
void bs_iigs_merge(iigs_coder *coder, const iigs_unit *unit);

// Leaves in A what the unit is to become. A mask that X or Y holds saves a cycle.
void bs_iigs_read_and_merge(iigs_coder *coder, iigs_route route, const iigs_unit *unit);

// What A must hold for bs_iigs_store, or one of these.
enum { IIGS_READS_SCREEN = -1, IIGS_NEEDS_NO_A = -2 };
int bs_iigs_operand(const iigs_coder *coder, iigs_route route, const iigs_unit *unit);

// Writes the unit in the best way that the route allows, through A if need be. A must have its width.
void bs_iigs_store(iigs_coder *coder, iigs_route route, const iigs_unit *unit);
