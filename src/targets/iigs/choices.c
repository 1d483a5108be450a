#include "targets/iigs/choices.h"

// Pushing the background across a gap can beat moving the stack only if the gap is short.
enum { LONGEST_BRIDGE = 8 };

static void add_row(iigs_choices *choices, int row) {
    const iigs_plan *plan = choices->plan;
    int previous = -1;
    for (int column = plan->width - 1; column >= 0; column--) {
        if (!bs_iigs_is_needed(bs_iigs_cell(plan, row, column)))
            continue;
        for (int gap = previous - 1; gap > column && previous - column <= LONGEST_BRIDGE; gap--)
            if (bs_iigs_cell(plan, row, gap)->optional)
                *BS_APPEND(choices->order) = (iigs_place){row, gap};
        *BS_APPEND(choices->order) = (iigs_place){row, column};
        previous = column;
    }
    choices->first_columns[row] = previous;
}

iigs_choices bs_iigs_choices(const iigs_plan *plan, const iigs_prices *prices, bool data_bank_1) {
    iigs_choices choices = {.plan = plan,
                            .prices = prices,
                            .data_bank_1 = data_bank_1,
                            .first_columns = bs_alloc((size_t)plan->height, sizeof(int)),
                            .ahead = bs_alloc(IIGS_VALUES, sizeof(uint16_t)),
                            .in_last_pass = bs_alloc(IIGS_VALUES, sizeof(uint16_t))};
    for (int row = 0; row < plan->height; row++)
        add_row(&choices, row);
    return choices;
}

void bs_iigs_choices_free(iigs_choices *choices) {
    free(choices->order.at);
    free(choices->first_columns);
    free(choices->ahead);
    free(choices->in_last_pass);
}

iigs_coder bs_iigs_first_coder(const iigs_choices *choices, bs_w65_code *code) {
    iigs_coder coder = bs_iigs_coder(choices->plan, choices->prices, choices->data_bank_1, code);
    if (choices->spared & IIGS_SPARE_X)
        coder.now.x = IIGS_ADDRESS; // as if in use, so that values go to Y
    return coder;
}

// The byte at a place, the word that it ends, and the word that it begins. In the last, the right-hand
// byte is settled already, so it is written again only if that saves reading.
static int units_at(const iigs_choices *choices, size_t step, iigs_unit units[3]) {
    const iigs_plan *plan = choices->plan;
    iigs_place at = choices->order.at[step];
    int count = 0;
    units[count++] = bs_iigs_unit(plan, at.row, at.column, 1);
    if (at.column > 0)
        units[count++] = bs_iigs_unit(plan, at.row, at.column - 1, 2);
    if (at.column + 1 < plan->width && !bs_iigs_cell(plan, at.row, at.column)->optional) {
        iigs_unit word = bs_iigs_unit(plan, at.row, at.column, 2);
        if (word.keep) {
            word.keep |= 0xFF00;
            word.value &= 0xFF;
        }
        units[count++] = word;
    }
    return count;
}

static bool follows(const iigs_choices *choices, size_t step) {
    const iigs_place *order = choices->order.at;
    return step > 0 && step < choices->order.count && order[step].row == order[step - 1].row &&
           order[step].column == order[step - 1].column - 1;
}

static bool has_common_mask(const iigs_unit *unit) {
    return unit->width == 2 && bs_iigs_is_common_mask(unit->keep);
}

void bs_iigs_count_values(iigs_choices *choices, size_t step, int change) {
    iigs_unit units[3];
    for (int i = 0, count = units_at(choices, step, units); i < count; i++) {
        bool counted_before =
            units[i].width == 2 && units[i].offset == units[0].offset && follows(choices, step);
        bool mask = has_common_mask(&units[i]);
        uint16_t *ahead =
            &choices->ahead[bs_iigs_value_number(mask ? units[i].keep : units[i].value, units[i].width)];
        if ((mask || !units[i].keep) && !counted_before)
            *ahead = (uint16_t)(*ahead + change);
    }
}

// Where a window must begin to take in the first row, from this one on, that has work in it.
static int window_from(const iigs_choices *choices, int row) {
    for (; row < choices->plan->height; row++)
        if (choices->first_columns[row] >= 0)
            return row * IIGS_ROW_BYTES + BS_MAX(choices->first_columns[row] - 1, 0);
    return IIGS_STAY;
}

int bs_iigs_lowest_offset(const iigs_choices *choices, size_t step) {
    return step < choices->order.count ? window_from(choices, choices->order.at[step].row) : INT16_MAX;
}

static int32_t cost_in_last_pass(const iigs_choices *choices, const iigs_unit *unit) {
    iigs_coder loading = {
        .now.x = IIGS_ADDRESS, .prices = choices->prices, .data_bank_1 = choices->data_bank_1};
    iigs_coder loaded = loading;
    loaded.now.a = IIGS_WORD + unit->value;
    bs_iigs_store(&loading, IIGS_VIA_X, unit);
    bs_iigs_store(&loaded, IIGS_VIA_X, unit);
    int sharing = choices->in_last_pass[bs_iigs_value_number(unit->value, unit->width)];
    return loaded.cost + (loading.cost - loaded.cost) / BS_MAX(sharing, 1);
}

typedef struct {
    iigs_moves *moves;
    iigs_move move;
    unsigned spared;
} lister;

// Of IIGS_SPARE_X and the rest, those that the move changes. Narrow index registers lose X's high byte.
static unsigned registers_changed(const iigs_move *move) {
    iigs_method method = move->method;
    bool narrows_index = (method == IIGS_PUSH_Y || method == IIGS_STORE_Y) && move->unit.width == 1;
    bool x = method == IIGS_PUSH_X || method == IIGS_STORE_X || method == IIGS_IN_LAST_PASS ||
             move->mask == IIGS_MASK_TO_X || narrows_index;
    bool d = method == IIGS_PUSH_D || move->d_window != IIGS_STAY;
    bool s = move->s_window != IIGS_STAY;
    return (x ? IIGS_SPARE_X : 0u) | (d ? IIGS_SPARE_D : 0u) | (s ? IIGS_SPARE_S : 0u);
}

static void offer(lister *list, iigs_method method, int s_window, int d_window) {
    list->move.method = method;
    list->move.s_window = s_window;
    list->move.d_window = d_window;
    if (!(registers_changed(&list->move) & list->spared))
        *BS_APPEND(*list->moves) = list->move;
}

static void offer_pushes(lister *list, const iigs_choices *choices, int row, bool starts_run) {
    const iigs_unit *unit = &list->move.unit;
    int end = unit->offset + unit->width - 1, here = window_from(choices, row);
    int ahead[2] = {window_from(choices, row + 1), window_from(choices, row + 2)};
    if (unit->keep) {
        const int windows[] = {IIGS_STAY, IIGS_WHERE_A_IS, here, ahead[0], ahead[1]};
        for (size_t i = 0; i < BS_COUNT(windows); i++) {
            if (i && windows[i] == IIGS_STAY)
                continue;
            offer(list, IIGS_PULL_AND_PUSH, unit->offset - 1, windows[i]);
            if (!starts_run)
                offer(list, IIGS_READ_AND_PUSH, end, windows[i]);
        }
        return;
    }
    offer(list, IIGS_PUSH_A, end, IIGS_STAY);
    offer(list, IIGS_PUSH_X, end, IIGS_STAY);
    offer(list, IIGS_PUSH_Y, end, IIGS_STAY);
    if (unit->width == 2) {
        offer(list, IIGS_PEA, end, IIGS_STAY);
        offer(list, IIGS_PUSH_D, end, IIGS_STAY);
    } else if (unit->value == 1 && choices->data_bank_1) {
        offer(list, IIGS_PUSH_BANK, end, IIGS_STAY);
    }
    if (unit->width == 2 && starts_run)
        offer(list, IIGS_PEA, end, IIGS_WHERE_A_IS);
}

static void offer_stores(lister *list, const iigs_choices *choices, int row, bool at_edge) {
    const iigs_unit *unit = &list->move.unit;
    int here = window_from(choices, row), later = window_from(choices, row + 2);
    const int windows[] = {IIGS_STAY, IIGS_WHERE_A_IS, here};
    offer(list, IIGS_AT_SITE_VIA_S, IIGS_STAY, IIGS_STAY);
    offer(list, IIGS_AT_SITE_VIA_D, IIGS_STAY, IIGS_STAY);
    offer(list, IIGS_STORE_VIA_S, IIGS_STAY, IIGS_STAY);
    for (size_t i = 0; i < (at_edge ? BS_COUNT(windows) : 1); i++) {
        offer(list, IIGS_STORE_VIA_D, IIGS_STAY, windows[i]);
        if (!unit->keep) {
            offer(list, IIGS_STORE_X, IIGS_STAY, windows[i]);
            offer(list, IIGS_STORE_Y, IIGS_STAY, windows[i]);
        }
    }
    if (at_edge)
        offer(list, IIGS_STORE_VIA_S, here, IIGS_STAY);
    if (at_edge && later != IIGS_STAY) { // two windows take in four rows
        offer(list, IIGS_STORE_VIA_D, later, here);
        offer(list, IIGS_STORE_VIA_S, IIGS_STAY, later);
    }
    list->move.shared_cost = cost_in_last_pass(choices, unit);
    offer(list, IIGS_IN_LAST_PASS, IIGS_STAY, IIGS_STAY);
}

static void offer_masks(lister *list) {
    const iigs_unit *unit = &list->move.unit;
    for (list->move.mask = IIGS_MASK_TO_X; list->move.mask <= IIGS_MASK_TO_Y; list->move.mask++) {
        offer(list, IIGS_STORE_VIA_S, IIGS_STAY, IIGS_STAY);
        offer(list, IIGS_READ_AND_PUSH, unit->offset + 1, IIGS_STAY);
        offer(list, IIGS_PULL_AND_PUSH, unit->offset - 1, IIGS_STAY);
    }
}

void bs_iigs_list_moves(const iigs_choices *choices, size_t step, iigs_moves *moves) {
    iigs_place at = choices->order.at[step];
    bool optional = bs_iigs_cell(choices->plan, at.row, at.column)->optional;
    bool starts_run = !follows(choices, step);
    iigs_unit units[3];
    moves->count = 0;
    int count = units_at(choices, step, units);
    if (optional)
        *BS_APPEND(*moves) = (iigs_move){.unit = units[0], .method = IIGS_SKIP, .advance = 1};
    for (int i = 0; i < count; i++) {
        bool takes_next = units[i].offset < units[0].offset && follows(choices, step + 1);
        lister list = {
            .moves = moves, .spared = choices->spared, .move = {.unit = units[i], .advance = 1 + takes_next}};
        bool after_edge = !starts_run && bs_iigs_cell(choices->plan, at.row, at.column + 1)->keep;
        offer_pushes(&list, choices, at.row, starts_run || (after_edge && !units[i].keep));
        if (!optional)
            offer_stores(&list, choices, at.row,
                         starts_run || units[i].keep || !follows(choices, step + (size_t)list.move.advance));
        if (has_common_mask(&units[i]))
            offer_masks(&list);
    }
}
