#include "targets/easy68k/anneal.h"

#include "base/random.h"
#include "targets/easy68k/stack.h"

enum { HOT = 8, COLD = 3, FIRST_FINE = 36, FINE_STEP = 4, LAST_FINE = 60, RELIEF = 1 };

typedef struct {
    easy_stack stack;
    bs_random random;
} annealer;

static int below(annealer *search, int limit) {
    return (int)((bs_random_next(&search->random) >> 32) * (uint64_t)limit >> 32);
}

// Falls off exponentially, with a mean near `temperature` sixteenths. In integers, to be the same anywhere.
static int draw_slack(annealer *search, int temperature) {
    uint64_t bits = bs_random_next(&search->random) | 1;
    int halvings = __builtin_clzll(bits) * 16 + (int)(bits >> 1 & 15);
    return halvings * temperature * 11 / 4096;
}

static int any_sheet(annealer *search) {
    return search->stack.live[below(search, search->stack.count)];
}

static easy_change unchanged(const annealer *search, int sheet) {
    const easy_sheet *at = &search->stack.sheets[sheet];
    return (easy_change){sheet, sheet, at->cells, at->shape.pen, at->shape.fill};
}

static void nudge(annealer *search, bs_box *cells) {
    int *edges[] = {&cells->left, &cells->top, &cells->right, &cells->bottom};
    int pick = below(search, 32);
    *edges[pick & 3] += (pick & 4 ? 1 : -1) * (pick < 8 ? 2 : 1);
}

static void align(annealer *search, bs_box *cells, bs_box with) {
    int across = abs(cells->left - with.left) + abs(cells->right - with.right),
        down = abs(cells->top - with.top) + abs(cells->bottom - with.bottom);
    if (across + below(search, 3) < down + below(search, 3))
        *cells = (bs_box){with.left, cells->top, with.right, cells->bottom};
    else
        *cells = (bs_box){cells->left, with.top, cells->right, with.bottom};
}

// A sheet that reaches the row or the column; of that pen, if a few tries find one.
static int in_line_with(annealer *search, int x, int y, int32_t pen, int except) {
    easy_stack *stack = &search->stack;
    const uint64_t *set = below(search, 2) ? stack->rows + (ptrdiff_t)y * stack->words
                                           : stack->columns + (ptrdiff_t)x * stack->words;
    int found[64], count = 0;
    for (int word = 0; word < stack->words; word++)
        for (uint64_t bits = set[word]; bits; bits &= bits - 1) {
            int sheet = word * 64 + __builtin_ctzll(bits);
            if (stack->sheets[sheet].shape.pen == pen && sheet != except && count < (int)BS_COUNT(found))
                found[count++] = sheet;
            stack->work++;
        }
    return count ? found[below(search, count)] : EASY_GROUND;
}

static int choose_partner(annealer *search, const easy_change *change) {
    bs_box cells = change->cells;
    int partner = below(search, 100) < 70
                      ? in_line_with(search, below(search, 2) ? cells.left : cells.right,
                                     below(search, 2) ? cells.top : cells.bottom, change->pen, change->sheet)
                      : EASY_GROUND;
    for (int tries = 0;
         tries < 6 && (partner == EASY_GROUND || search->stack.sheets[partner].shape.pen != change->pen);
         tries++)
        partner = any_sheet(search);
    return partner;
}

// Beside a partner, and perhaps on its rows or its columns.
static void place(annealer *search, easy_change *change) {
    const easy_sheet *sheets = search->stack.sheets;
    int partner = choose_partner(search, change);
    change->after = below(search, 2) ? partner : sheets[partner].previous;
    if (sheets[partner].shape.pen != change->pen)
        while (sheets[change->after].next != EASY_GROUND &&
               sheets[sheets[change->after].next].shape.pen == sheets[change->after].shape.pen)
            change->after = sheets[change->after].next;
    if (below(search, 100) < 50)
        align(search, &change->cells, sheets[partner].cells);
}

static easy_change mend(annealer *search, bool by_adding) {
    const easy_stack *stack = &search->stack;
    int cell = stack->wrong[below(search, stack->wrong_count)], x = cell % stack->grid->width,
        y = cell / stack->grid->width;
    easy_change change = {EASY_GROUND, 0, {x, y, x, y}, stack->grid->wanted[cell], EASY_NO_FILL};
    if (by_adding) {
        place(search, &change);
        if (below(search, 2))
            nudge(search, &change.cells);
        return change;
    }
    int near_x = x + below(search, 3) - 1, near_y = y + below(search, 3) - 1;
    near_x = BS_MIN(BS_MAX(near_x, 0), stack->grid->width - 1);
    near_y = BS_MIN(BS_MAX(near_y, 0), stack->grid->height - 1);
    int sheet = stack->top[near_y * stack->grid->width + near_x];
    if (sheet == EASY_GROUND || stack->sheets[sheet].shape.pen != change.pen)
        sheet = choose_partner(search, &change);
    change = unchanged(search, sheet);
    bs_box *cells = &change.cells;
    *cells = (bs_box){BS_MIN(cells->left, x), BS_MIN(cells->top, y), BS_MAX(cells->right, x),
                      BS_MAX(cells->bottom, y)};
    if (below(search, 100) < 20)
        place(search, &change);
    if (below(search, 100) < 30)
        nudge(search, cells);
    return change;
}

static int32_t colour_within(annealer *search, bs_box cells) {
    const easy_grid *grid = search->stack.grid;
    int x = cells.left + below(search, cells.right - cells.left + 1);
    return grid->wanted[(cells.top + below(search, cells.bottom - cells.top + 1)) * grid->width + x];
}

static easy_change propose(annealer *search) {
    const easy_stack *stack = &search->stack;
    int pick = below(search, 100);
    if (stack->wrong_count && pick >= 80)
        return mend(search, pick >= 90);
    easy_change change = unchanged(search, any_sheet(search));
    const easy_sheet *sheet = &stack->sheets[change.sheet];
    if ((pick -= 20) < 0) {
        nudge(search, &change.cells);
        if (below(search, 3) == 0)
            nudge(search, &change.cells);
    } else if ((pick -= 15) < 0) {
        int neighbour = below(search, 2) ? sheet->next : sheet->previous;
        align(search, &change.cells, stack->sheets[neighbour].cells);
    } else if ((pick -= 15) < 0) {
        change.after = stack->count > 1 ? -1 : change.after;
    } else if ((pick -= 5) < 0) {
        change.fill = below(search, 3) ? colour_within(search, change.cells) : EASY_ANY_FILL;
    } else if ((pick -= 5) < 0) {
        // The same inside, with an edge of another colour.
        bs_box cells = change.cells;
        if (below(search, 2) && cells.left && cells.top && cells.right + 1 < stack->grid->width &&
            cells.bottom + 1 < stack->grid->height) {
            change.cells = (bs_box){cells.left - 1, cells.top - 1, cells.right + 1, cells.bottom + 1};
            change.fill = change.pen;
        }
        change.pen = colour_within(search, change.cells);
        if (change.pen == BS_CLEAR)
            change.pen = sheet->shape.pen;
        place(search, &change);
    } else {
        place(search, &change);
    }
    return change;
}

int bs_easy_anneal(const easy_grid *grid, easy_shapes *shapes, easy_method method, int64_t work,
                   uint64_t seed) {
    annealer search = {bs_easy_stack(grid, shapes, method), {seed}};
    easy_stack *stack = &search.stack;
    int best = stack->price, stages = 256;
    size_t cells = easy_cells(grid);
    for (int stage = 0; stage < stages && stack->count; stage++) {
        int temperature = 16 * HOT + 16 * (COLD - HOT) * stage / stages;
        int least = FIRST_FINE + (LAST_FINE - FIRST_FINE) * stage / stages;
        for (size_t cell = 0; cell < cells; cell++)
            stack->fine[cell] =
                BS_MAX(stack->fine[cell] + (stack->wrong_place[cell] >= 0 ? FINE_STEP : -RELIEF), least);
        while (stack->work < work * (stage + 1) / stages) {
            easy_change change = propose(&search);
            if (bs_easy_try_change(stack, change, draw_slack(&search, temperature)) && !stack->wrong_count &&
                stack->price < best) {
                best = stack->price;
                bs_easy_list_stack(stack, shapes);
            }
        }
    }
    bs_easy_stack_free(stack);
    return best;
}
