// A patch never reads the screen and writes only whole bytes, so it needs few of a sprite's moves. It has up
// to three passes:
//   bytes   STA through X with an 8-bit A, sorted so that each value is loaded once;
//   words   the same with a 16-bit A;
//   runs    pushes with the stack on the screen: PEA, or X or Y where a word comes again.
// The search only has to say which pass takes each changed byte. A row's best choice depends on the others
// through the values that they share. So it takes one row out, covers it again by dynamic programming at
// prices that allow for that sharing and for a little noise, and keeps the result if the whole is no dearer.
//
// The sprites' search would leave the address in no register, and finding it again costs more than it gains.
#include "targets/iigs/map_patch.h"

#include "base/random.h"
#include "cpu/w65816.h"

typedef enum { BYTES, WORDS, RUNS, PASSES } pass;

typedef struct {
    uint8_t pass, column, length; // the length is in bytes
} store;

typedef struct {
    int count;
    store stores[IIGS_MOST_CELL_BYTES];
} row_cover;

// Instructions, by their cycles before the write and their bytes.
enum {
    STA_CYCLES = 4,
    STA_BYTES = 3,
    PEA_CYCLES = 3,
    PEA_BYTES = 3,
    PUSH_CYCLES = 2,
    LOAD_CYCLES = 3, // and as many bytes; one fewer for a byte
    ADC_CYCLES = 3,
    TCS_CYCLES = 2,
    MOVE_BYTES = 4, // of those two
    MOST_PUSHES = IIGS_LARGEST_CELL * IIGS_MOST_CELL_BYTES,
};

typedef struct {
    const iigs_patch *patch;
    const iigs_prices *prices;
    iigs_word_counts *words;
    uint16_t byte_counts[0x100];
    int stores[PASSES], values[PASSES]; // how many each pass has, and how many distinct
    row_cover rows[IIGS_LARGEST_CELL];
    bs_random random;
} search;

void bs_iigs_pack_patch(const bs_patch *patch, iigs_patch *packed) {
    packed->width = patch->cell->width / 2;
    packed->height = patch->cell->height;
    for (int row = 0, pixel = 0; row < packed->height; row++)
        for (int column = 0; column < packed->width; column++, pixel += 2) {
            const int32_t *pair = &patch->cell->pixels[pixel];
            packed->values[row][column] = (uint8_t)(pair[0] << 4 | pair[1]);
            packed->changed[row][column] = patch->changed[pixel] || patch->changed[pixel + 1];
        }
}

static uint16_t word_at(const iigs_patch *patch, int row, int column) {
    return (uint16_t)(patch->values[row][column] | patch->values[row][column + 1] << 8);
}

static int32_t store_cost(const iigs_prices *prices, int cycles, int bytes, int width) {
    return prices->wait[cycles] + width * prices->write + bytes * prices->byte;
}

static int32_t sta_cost(const iigs_prices *prices, int width, bool loads) {
    int load = loads ? LOAD_CYCLES - 2 + width : 0;
    return store_cost(prices, STA_CYCLES + load, STA_BYTES + load, width);
}

// Adds a row's stores to the counts, or with a `sign` of -1 takes them out.
static void count_row(search *find, int row, int sign) {
    const row_cover *cover = &find->rows[row];
    for (const store *each = cover->stores; each < cover->stores + cover->count; each++)
        for (int column = each->column; column < each->column + each->length; column += 2) {
            uint16_t *count = each->pass == BYTES   ? &find->byte_counts[find->patch->values[row][column]]
                              : each->pass == WORDS ? &find->words->stored[word_at(find->patch, row, column)]
                                                    : &find->words->pushed[word_at(find->patch, row, column)];
            find->values[each->pass] -= *count > 0;
            *count = (uint16_t)(*count + sign);
            find->values[each->pass] += *count > 0;
            find->stores[each->pass] += sign;
        }
}

typedef struct {
    int offset;   // of its low byte
    int next_use; // the next push of the same word, or 0
    int from;     // 0 for X, 1 for Y, or -1 for PEA
    uint16_t word;
    bool loads;    // that register first
    bool is_first; // of its run
} push;

// In the order that they run: the rows from the top, and each run from its right end.
static int list_pushes(const search *find, push *pushes) {
    int count = 0;
    for (int row = 0; row < find->patch->height; row++) {
        const row_cover *cover = &find->rows[row];
        for (const store *run = cover->stores; run < cover->stores + cover->count; run++)
            for (int done = 2; run->pass == RUNS && done <= run->length; done += 2) {
                int column = run->column + run->length - done;
                pushes[count++] = (push){.word = word_at(find->patch, row, column),
                                         .offset = row * IIGS_ROW_BYTES + column,
                                         .is_first = done == 2};
            }
    }
    for (int i = count - 1; i >= 0; i--) {
        pushes[i].next_use = find->words->next_push[pushes[i].word];
        find->words->next_push[pushes[i].word] = (uint16_t)i;
    }
    for (int i = 0; i < count; i++)
        find->words->next_push[pushes[i].word] = 0;
    return count;
}

// A word that comes again takes the register whose own word is wanted later, or never (Belady's rule).
static void choose_registers(push *pushes, int count) {
    int wanted_at[2] = {0};
    for (int i = 0; i < count; i++) {
        push *each = &pushes[i];
        int victim = !wanted_at[0] ? 0 : !wanted_at[1] ? 1 : wanted_at[1] > wanted_at[0];
        each->from = i && wanted_at[0] == i ? 0 : i && wanted_at[1] == i ? 1 : -1;
        each->loads =
            each->from < 0 && each->next_use && (!wanted_at[victim] || each->next_use < wanted_at[victim]);
        if (each->loads)
            each->from = victim;
        if (each->from >= 0)
            wanted_at[each->from] = each->next_use;
    }
}

static int push_cycles(const push *each) {
    return each->from < 0 ? PEA_CYCLES : each->loads ? LOAD_CYCLES + PUSH_CYCLES : PUSH_CYCLES;
}

static void write_push(const push *each, bs_w65_code *code) {
    if (each->loads)
        bs_w65_op(code, each->from ? W65_LDY : W65_LDX, W65_IMM, each->word);
    if (each->from < 0)
        bs_w65_op(code, W65_PEA, W65_ABS, each->word);
    else
        bs_w65_op(code, each->from ? W65_PHY : W65_PHX, W65_IMP, 0);
}

// Moves A to the end of the run that begins with `first`.
static void write_addition(const push *first, int *address, bs_w65_code *code) {
    int end = first->offset + 1;
    if (code) {
        bs_w65_op(code, W65_ADC, W65_IMM, end - *address);
        bs_w65_comment(code, "row %d, byte %d", end / IIGS_ROW_BYTES, end % IIGS_ROW_BYTES);
    }
    *address = end;
}

// Gives the cost of the runs, and writes them if there is `code`. `*address` follows A.
// A write waits for the next slow cycle, so the addition for a run is often cheaper before the last push of
// the run before.
static int32_t walk_runs(const search *find, int *address, bs_w65_code *code) {
    const int32_t *wait = find->prices->wait;
    push pushes[MOST_PUSHES];
    int count = list_pushes(find, pushes);
    choose_registers(pushes, count);
    int32_t cost = 0;
    bool added = false;
    for (const push *each = pushes; each < pushes + count; each++) {
        int cycles = push_cycles(each), bytes = each->from < 0 ? PEA_BYTES
                                                : each->loads  ? 1 + LOAD_CYCLES
                                                               : 1;
        if (each->is_first) {
            if (!added)
                write_addition(each, address, code);
            if (code)
                bs_w65_op(code, W65_TCS, W65_IMP, 0);
            cycles += added ? TCS_CYCLES : TCS_CYCLES + ADC_CYCLES;
            bytes += MOVE_BYTES;
        }
        added = each + 1 < pushes + count && each[1].is_first;
        if (added) {
            int next = TCS_CYCLES + push_cycles(each + 1);
            added = wait[cycles + ADC_CYCLES] + wait[next] < wait[cycles] + wait[next + ADC_CYCLES];
        }
        if (added) {
            write_addition(each + 1, address, code);
            cycles += ADC_CYCLES;
        }
        if (code)
            write_push(each, code);
        cost += store_cost(find->prices, cycles, bytes, 2);
    }
    return cost;
}

static int32_t total_cost(const search *find) {
    const iigs_prices *prices = find->prices;
    int address = 0;
    int32_t cost = find->stores[RUNS] ? walk_runs(find, &address, NULL) : 0;
    for (int each = BYTES; each <= WORDS; each++) {
        int width = each == BYTES ? 1 : 2;
        cost += find->values[each] * sta_cost(prices, width, true);
        cost += (find->stores[each] - find->values[each]) * sta_cost(prices, width, false);
    }
    if (find->stores[BYTES]) // SEP and REP
        cost += 6 * prices->cycle + 4 * prices->byte;
    if (find->stores[BYTES] || find->stores[WORDS]) // TAX and TXA
        cost += 4 * prices->cycle + 2 * prices->byte;
    if (find->stores[RUNS]) // LDX, TXS and CLC
        cost += 7 * prices->cycle + 5 * prices->byte;
    return cost;
}

// What a store would cost at each column of a row, given the other rows.
typedef struct {
    int32_t at[PASSES][IIGS_MOST_CELL_BYTES];
    int32_t run; // for starting one
} row_prices;

static int32_t noise(search *find, int32_t size) {
    return (int32_t)(bs_random_next(&find->random) % (uint64_t)(size + 1));
}

static void price_row(search *find, int row, row_prices *price) {
    const iigs_prices *prices = find->prices;
    const iigs_patch *patch = find->patch;
    int32_t pea = store_cost(prices, PEA_CYCLES, PEA_BYTES, 2),
            reused = store_cost(prices, PUSH_CYCLES, 1, 2);
    int32_t spread = (sta_cost(prices, 2, true) - sta_cost(prices, 2, false)) * (1 + noise(find, 2)) / 2;
    price->run = store_cost(prices, PEA_CYCLES + ADC_CYCLES + TCS_CYCLES, PEA_BYTES + MOVE_BYTES, 2) - pea;
    for (int column = 0; column < patch->width; column++) {
        bool is_new = !find->byte_counts[patch->values[row][column]];
        price->at[BYTES][column] = sta_cost(prices, 1, is_new) - noise(find, spread / 2);
        if (column + 1 == patch->width)
            break;
        uint16_t word = word_at(patch, row, column);
        price->at[WORDS][column] = sta_cost(prices, 2, !find->words->stored[word]) - noise(find, spread);
        price->at[RUNS][column] =
            (find->words->pushed[word] ? (pea + reused) / 2 : pea) - noise(find, spread);
    }
}

// The cheapest way on from a column, when all before it is done.
typedef struct {
    int32_t cost;
    store first; // of no length if the column is left alone
} way;

static void offer(way *ways, int column, store first, int32_t cost) {
    cost += ways[first.column + first.length].cost;
    if (cost < ways[column].cost)
        ways[column] = (way){.cost = cost, .first = first};
}

static void offer_words(way *ways, int column, int start, int width, const row_prices *price, bool runs) {
    if (start < 0 || start + 2 > width)
        return;
    offer(ways, column, (store){.pass = WORDS, .column = (uint8_t)start, .length = 2},
          price->at[WORDS][start]);
    int32_t cost = price->run;
    for (int end = start + 2; runs && end <= width; end += 2) {
        cost += price->at[RUNS][end - 2];
        offer(ways, column, (store){.pass = RUNS, .column = (uint8_t)start, .length = (uint8_t)(end - start)},
              cost);
    }
}

static void cover_row(search *find, int row, const bool allowed[PASSES]) {
    int width = find->patch->width;
    row_prices price = {0};
    way ways[IIGS_MOST_CELL_BYTES + 1];
    price_row(find, row, &price);
    ways[width] = (way){0};
    for (int column = width - 1; column >= 0; column--) {
        ways[column] = (way){.cost = ways[column + 1].cost};
        if (!find->patch->changed[row][column])
            continue;
        ways[column].cost = INT32_MAX;
        if (allowed[BYTES] || width == 1)
            offer(ways, column, (store){.pass = BYTES, .column = (uint8_t)column, .length = 1},
                  price.at[BYTES][column]);
        offer_words(ways, column, column, width, &price, allowed[RUNS]);
        offer_words(ways, column, column - 1, width, &price, allowed[RUNS]);
    }
    row_cover *cover = &find->rows[row];
    cover->count = 0;
    for (int column = 0; column < width;) {
        store first = ways[column].first;
        if (first.length)
            cover->stores[cover->count++] = first;
        column = first.length ? first.column + first.length : column + 1;
    }
}

static void count_all_rows(search *find, int sign) {
    for (int row = 0; row < find->patch->height; row++)
        count_row(find, row, sign);
}

// Covers one row anew, and gives the whole's cost.
static int32_t try_row(search *find, int row, const bool allowed[PASSES], int32_t cost) {
    row_cover old = find->rows[row];
    count_row(find, row, -1);
    cover_row(find, row, allowed);
    count_row(find, row, 1);
    const row_cover *now = &find->rows[row];
    if (now->count == old.count && memcmp(now->stores, old.stores, (size_t)old.count * sizeof(store)) == 0)
        return cost;
    int32_t new_cost = total_cost(find);
    if (new_cost <= cost)
        return new_cost;
    count_row(find, row, -1);
    find->rows[row] = old;
    count_row(find, row, 1);
    return cost;
}

static int32_t improve(search *find, const bool allowed[PASSES], int sweeps) {
    int32_t cost = total_cost(find);
    for (int sweep = 0; sweep < sweeps; sweep++)
        for (int row = 0; row < find->patch->height; row++)
            if (find->rows[row].count)
                cost = try_row(find, row, allowed, cost);
    return cost;
}

// A pass has a cost of its own that no one row can win back, so the search starts with each set of passes.
// Leaves the best cover counted.
static void find_cover(search *find, int effort) {
    static const bool sets[][PASSES] = {
        {true, true, true}, {true, true, false}, {false, true, true}, {false, true, false}};
    row_cover best[IIGS_LARGEST_CELL];
    size_t size = (size_t)find->patch->height * sizeof *best, best_set = 0;
    int32_t best_cost = INT32_MAX;
    for (size_t set = 0; set < BS_COUNT(sets); set++) {
        for (int row = 0; row < find->patch->height; row++) {
            cover_row(find, row, sets[set]);
            count_row(find, row, 1);
        }
        int32_t cost = improve(find, sets[set], 1 + effort * effort / 2);
        if (cost < best_cost) {
            best_cost = cost;
            best_set = set;
            memcpy(best, find->rows, size);
        }
        count_all_rows(find, -1);
    }
    memcpy(find->rows, best, size);
    count_all_rows(find, 1);
    improve(find, sets[best_set], 2 * effort * effort);
}

static int compare_numbers(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

// Each store is its value << 16 | its offset. Gives their cost.
static int32_t write_sorted(uint32_t *stores, int count, const iigs_prices *prices, bs_w65_code *code) {
    int width = code->mode_flags & W65_SHORT_A ? 1 : 2;
    int32_t cost = 0;
    qsort(stores, (size_t)count, sizeof *stores, compare_numbers);
    for (int i = 0; i < count; i++) {
        int32_t value = (int32_t)(stores[i] >> 16);
        bool loads = value && (!i || stores[i - 1] >> 16 != stores[i] >> 16);
        if (loads)
            bs_w65_op(code, W65_LDA, W65_IMM, value);
        bs_w65_op(code, value ? W65_STA : W65_STZ, W65_ABSX, (int32_t)(stores[i] & 0xFFFF));
        cost += sta_cost(prices, width, loads);
    }
    return cost;
}

static uint32_t sortable(const iigs_patch *patch, int row, int column, int width) {
    uint32_t value = width == 1 ? patch->values[row][column] : word_at(patch, row, column);
    return value << 16 | (uint32_t)(row * IIGS_ROW_BYTES + column);
}

static void write_pass(const search *find, pass which, bs_w65_code *code) {
    uint32_t stores[MOST_PUSHES];
    int count = 0;
    for (int row = 0; row < find->patch->height; row++) {
        const row_cover *cover = &find->rows[row];
        for (const store *each = cover->stores; each < cover->stores + cover->count; each++)
            if (each->pass == which)
                stores[count++] = sortable(find->patch, row, each->column, each->length);
    }
    write_sorted(stores, count, find->prices, code);
}

static void write_passes(const search *find, int stack, bs_w65_code *code) {
    bool uses_x = find->stores[BYTES] || find->stores[WORDS];
    if (uses_x)
        bs_w65_op(code, W65_TAX, W65_IMP, 0);
    if (find->stores[BYTES]) {
        bs_w65_op(code, W65_SEP, W65_IMM, W65_SHORT_A);
        write_pass(find, BYTES, code);
        bs_w65_op(code, W65_REP, W65_IMM, W65_SHORT_A);
    }
    write_pass(find, WORDS, code);
    if (uses_x)
        bs_w65_op(code, W65_TXA, W65_IMP, 0);
    int address = 0, next_place = find->patch->width;
    if (find->stores[RUNS]) {
        walk_runs(find, &address, code);
        bs_w65_op(code, W65_LDX, W65_IMM, stack);
        bs_w65_op(code, W65_TXS, W65_IMP, 0);
    }
    bs_w65_op(code, W65_ADC, W65_IMM, (next_place - address) & 0xFFFF);
    if (next_place < address)
        bs_w65_op(code, W65_CLC, W65_IMP, 0);
    bs_w65_op(code, W65_RTL, W65_IMP, 0);
}

int32_t bs_iigs_write_patch(const iigs_patch *patch, const iigs_patch_options *options,
                            iigs_word_counts *counts, bs_w65_code *code) {
    search find = {.patch = patch, .prices = options->prices, .words = counts};
    find_cover(&find, options->effort);
    write_passes(&find, options->stack, code);
    iigs_prices time_alone = bs_iigs_prices(true, 0);
    find.prices = &time_alone;
    int32_t cost = total_cost(&find);
    count_all_rows(&find, -1);
    return cost;
}

static int column_stores(const iigs_patch *patch, int column, uint32_t *stores) {
    int count = 0;
    for (int row = 0; row < patch->height; row++)
        if (patch->changed[row][column])
            stores[count++] = sortable(patch, row, column, 1);
    return count;
}

static int row_stores(const iigs_patch *patch, int row, uint32_t *stores) {
    int count = 0;
    for (int column = 0; column < patch->width; column++)
        if (patch->changed[row][column]) {
            stores[count++] = sortable(patch, row, BS_MIN(column, patch->width - 2), 2);
            column++;
        }
    return count;
}

void bs_iigs_write_strips(const iigs_patch *patch, iigs_strip_kind kind, const iigs_prices *prices,
                          iigs_strips *strips) {
    *strips = (iigs_strips){.count = kind == IIGS_COLUMNS ? patch->width : patch->height,
                            .code.mode_flags = kind == IIGS_COLUMNS ? W65_SHORT_A : 0};
    for (int i = 0; i < strips->count; i++) {
        uint32_t stores[IIGS_LARGEST_CELL];
        int count = kind == IIGS_COLUMNS ? column_stores(patch, i, stores) : row_stores(patch, i, stores);
        strips->cost += write_sorted(stores, count, prices, &strips->code);
        strips->starts[i + 1] = (int)strips->code.size;
    }
    bs_w65_op(&strips->code, W65_RTL, W65_IMP, 0);
}
