#include "targets/easy68k/anneal.h"

#include "base/random.h"
#include "targets/easy68k/stack.h"

// In the units of price.h. A wrong cell's fine starts near the price of a point and ends above it.
enum { STAGES = 256, HOT = 7, COLD = 3, FIRST_FINE = 36, LAST_FINE = 60 };

typedef struct {
    easy_stack stack;
    bs_random random;
} annealer;

static int below(annealer *search, int limit) {
    return (int)((bs_random_next(&search->random) >> 32) * (uint64_t)limit >> 32);
}

static bool chance(annealer *search, int percent) {
    return below(search, 100) < percent;
}

// Falls off exponentially, with a mean near `temperature` / STAGES. In integers, to be the same anywhere.
static int draw_slack(annealer *search, int temperature) {
    uint64_t bits = bs_random_next(&search->random) | 1;
    int sixteenths_of_halvings = __builtin_clzll(bits) * 16 + (int)(bits >> 1 & 15);
    return sixteenths_of_halvings * temperature * 11 / (256 * STAGES);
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

// Takes the other's columns or its rows, whichever are nearer, so that one load serves both.
static void align(annealer *search, bs_box *cells, bs_box with) {
    int across = abs(cells->left - with.left) + abs(cells->right - with.right),
        down = abs(cells->top - with.top) + abs(cells->bottom - with.bottom);
    if (across + below(search, 5) - 2 < down)
        *cells = (bs_box){with.left, cells->top, with.right, cells->bottom};
    else
        *cells = (bs_box){cells->left, with.top, cells->right, with.bottom};
}

// Another sheet of the same pen that reaches the line of one of its edges; or EASY_GROUND.
static int in_line_with(annealer *search, const easy_change *change) {
    easy_stack *stack = &search->stack;
    const int edges[] = {change->cells.left, change->cells.top, change->cells.right, change->cells.bottom};
    int edge = below(search, 4), found[64], count = 0;
    const uint64_t *set = (edge & 1 ? stack->rows : stack->columns) + (ptrdiff_t)edges[edge] * stack->words;
    for (int word = 0; word < stack->words; word++)
        for (uint64_t bits = set[word]; bits; bits &= bits - 1) {
            int sheet = word * 64 + __builtin_ctzll(bits);
            if (stack->sheets[sheet].shape.pen == change->pen && sheet != change->sheet &&
                count < (int)BS_COUNT(found))
                found[count++] = sheet;
            stack->work++;
        }
    return count ? found[below(search, count)] : EASY_GROUND;
}

// One of the same pen, if a few tries find it.
static int choose_partner(annealer *search, const easy_change *change) {
    int partner = chance(search, 70) ? in_line_with(search, change) : EASY_GROUND;
    for (int tries = 0;
         tries < 6 && (partner == EASY_GROUND || search->stack.sheets[partner].shape.pen != change->pen);
         tries++)
        partner = any_sheet(search);
    return partner;
}

// Beside a partner, and perhaps on its rows or its columns; or else between two colours.
static void place(annealer *search, easy_change *change) {
    const easy_sheet *sheets = search->stack.sheets;
    int partner = choose_partner(search, change),
        after = chance(search, 50) ? partner : sheets[partner].previous;
    while (sheets[partner].shape.pen != change->pen && sheets[after].next != EASY_GROUND &&
           sheets[sheets[after].next].shape.pen == sheets[after].shape.pen)
        after = sheets[after].next;
    change->after = after;
    if (chance(search, 50))
        align(search, &change->cells, sheets[partner].cells);
}

static int32_t colour_within(annealer *search, bs_box cells) {
    const easy_grid *grid = search->stack.grid;
    int x = cells.left + below(search, cells.right - cells.left + 1);
    return grid->wanted[(cells.top + below(search, cells.bottom - cells.top + 1)) * grid->width + x];
}

// ---- The moves. Each is given a sheet at random, and says whether it has changed anything ----

static bool resize(annealer *search, easy_change *change) {
    nudge(search, &change->cells);
    if (chance(search, 33))
        nudge(search, &change->cells);
    return true;
}

static bool follow_neighbour(annealer *search, easy_change *change) {
    const easy_sheet *sheets = search->stack.sheets, *sheet = &sheets[change->sheet];
    align(search, &change->cells, sheets[chance(search, 50) ? sheet->next : sheet->previous].cells);
    return memcmp(&change->cells, &sheet->cells, sizeof change->cells) != 0;
}

static bool move(annealer *search, easy_change *change) {
    place(search, change);
    return change->after != change->sheet && change->after != search->stack.sheets[change->sheet].previous;
}

static bool drop(annealer *search, easy_change *change) {
    change->after = -1;
    return search->stack.count > 1;
}

static bool refill(annealer *search, easy_change *change) {
    int32_t old = change->fill;
    change->fill = chance(search, 67) ? colour_within(search, change->cells) : EASY_ANY_FILL;
    return old != EASY_NO_FILL && old != change->fill;
}

// Perhaps as a new edge round what it was.
static bool change_pen(annealer *search, easy_change *change) {
    const easy_grid *grid = search->stack.grid;
    bs_box cells = change->cells;
    if (chance(search, 50) && cells.left && cells.top && cells.right + 1 < grid->width &&
        cells.bottom + 1 < grid->height) {
        change->cells = (bs_box){cells.left - 1, cells.top - 1, cells.right + 1, cells.bottom + 1};
        change->fill = change->pen;
    }
    change->pen = colour_within(search, change->cells);
    place(search, change);
    return change->pen != BS_CLEAR;
}

static easy_change point_on_wrong_cell(annealer *search) {
    const easy_stack *stack = &search->stack;
    easy_cell at = stack->wrong[below(search, stack->wrong_count)];
    return (easy_change){EASY_GROUND,
                         EASY_GROUND,
                         {at.x, at.y, at.x, at.y},
                         stack->grid->wanted[at.y * stack->grid->width + at.x],
                         EASY_NO_FILL};
}

static bool mend_by_adding(annealer *search, easy_change *change) {
    if (!search->stack.wrong_count)
        return false;
    *change = point_on_wrong_cell(search);
    place(search, change);
    if (chance(search, 50))
        nudge(search, &change->cells);
    return true;
}

static bool mend_by_stretching(annealer *search, easy_change *change) {
    const easy_stack *stack = &search->stack;
    if (!stack->wrong_count)
        return false;
    easy_change point = point_on_wrong_cell(search);
    int x = point.cells.left, y = point.cells.top;
    int near_x = x + below(search, 3) - 1, near_y = y + below(search, 3) - 1;
    bool inside = near_x >= 0 && near_y >= 0 && near_x < stack->grid->width && near_y < stack->grid->height;
    int sheet = inside ? stack->top[near_y * stack->grid->width + near_x] : EASY_GROUND;
    *change = unchanged(search, sheet != EASY_GROUND && stack->sheets[sheet].shape.pen == point.pen
                                    ? sheet
                                    : choose_partner(search, &point));
    bs_box *cells = &change->cells;
    *cells = (bs_box){BS_MIN(cells->left, x), BS_MIN(cells->top, y), BS_MAX(cells->right, x),
                      BS_MAX(cells->bottom, y)};
    if (chance(search, 20))
        place(search, change);
    if (chance(search, 50))
        nudge(search, cells);
    return true;
}

static const struct {
    bool (*make)(annealer *search, easy_change *change);
    int percent;
} moves[] = {{resize, 38}, {move, 18},  {mend_by_stretching, 12}, {follow_neighbour, 10}, {mend_by_adding, 8},
             {drop, 6},    {refill, 4}, {change_pen, 4}};

static bool try_a_move(annealer *search, int temperature) {
    size_t kind = 0;
    for (int pick = below(search, 100); (pick -= moves[kind].percent) >= 0;)
        kind++;
    easy_change change = unchanged(search, any_sheet(search));
    search->stack.work += 4;
    return moves[kind].make(search, &change) &&
           bs_easy_try_change(&search->stack, change, draw_slack(search, temperature));
}

int bs_easy_anneal(const easy_grid *grid, easy_shapes *shapes, easy_method method, int64_t work,
                   uint64_t seed) {
    annealer search = {bs_easy_stack(grid, shapes, method), {seed}};
    easy_stack *stack = &search.stack;
    int best = stack->price;
    for (int stage = 0; stage < STAGES && stack->count; stage++) {
        // A cell that stays wrong costs more and more, until it is worth a colour of its own.
        int least = FIRST_FINE + (LAST_FINE - FIRST_FINE) * stage / STAGES;
        for (size_t cell = 0; cell < easy_cells(grid); cell++)
            stack->fine[cell] = BS_MAX(stack->fine[cell] + (stack->wrong_place[cell] >= 0 ? 1 : -1), least);
        while (stack->work < work * (stage + 1) / STAGES)
            if (try_a_move(&search, HOT * STAGES + (COLD - HOT) * stage) && !stack->wrong_count &&
                stack->price < best) {
                best = stack->price;
                bs_easy_list_stack(stack, shapes);
            }
    }
    bs_easy_stack_free(stack);
    return best;
}
