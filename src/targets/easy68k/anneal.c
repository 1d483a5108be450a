// Simulated annealing over the list of shapes. Each step proposes a random move of one shape, and takes it
// if the cost rises by less than a random threshold, whose mean is the temperature.
//
// Few single moves keep a picture right, so cells may be wrong on the way, for a penalty. A cell's penalty
// grows while it stays wrong. Invariants:
//  - the caller's shapes are replaced only by a cheaper drawing with no wrong cell;
//  - all arithmetic is in integers and bounded by work, so that every computer finds the same drawing.
#include "targets/easy68k/anneal.h"

#include "base/random.h"
#include "targets/easy68k/stack.h"

// In the units of cost.h. The least penalty starts near the cost of a point and ends above it.
enum { STAGES = 256, HOT = 7, COLD = 3, FIRST_PENALTY = 36, LAST_PENALTY = 60 };
enum { PARTNER_TRIES = 6, MOST_IN_LINE = 64 };

typedef struct {
    easy_stack stack;
    bs_random random;
} annealer;

// ---- Random choices ----

static int below(annealer *search, int limit) {
    return (int)((bs_random_next(&search->random) >> 32) * (uint64_t)limit >> 32);
}

static bool chance(annealer *search, int percent) {
    return below(search, 100) < percent;
}

// Exponentially distributed, with a mean near `temperature` / STAGES. The leading zeros of a random number
// are its logarithm, and 11/16 is about ln 2.
static int random_threshold(annealer *search, int temperature) {
    uint64_t bits = bs_random_next(&search->random) | 1;
    int sixteenths_of_halvings = __builtin_clzll(bits) * 16 + (int)(bits >> 1 & 15);
    return sixteenths_of_halvings * temperature * 11 / (256 * STAGES);
}

static int random_node(annealer *search) {
    return search->stack.live[below(search, search->stack.count)];
}

static int32_t random_colour_within(annealer *search, bs_box cells) {
    const easy_grid *grid = search->stack.grid;
    int x = cells.left + below(search, bs_box_width(cells));
    int y = cells.top + below(search, bs_box_height(cells));
    return grid->wanted[y * grid->width + x];
}

static int32_t pen_of(const annealer *search, int node) {
    return search->stack.nodes[node].shape.pen;
}

// Another node of the same pen that reaches the line of one of its edges; or EASY_GROUND.
static int random_node_in_line(annealer *search, const easy_change *change) {
    easy_stack *stack = &search->stack;
    const int edges[] = {change->cells.left, change->cells.top, change->cells.right, change->cells.bottom};
    int edge = below(search, 4);
    const uint64_t *set = (edge & 1 ? stack->rows : stack->columns) + (ptrdiff_t)edges[edge] * stack->words;
    int found[MOST_IN_LINE];
    int count = 0;
    for (int word = 0; word < stack->words; word++)
        for (uint64_t bits = set[word]; bits; bits &= bits - 1) {
            int node = word * 64 + __builtin_ctzll(bits);
            if (pen_of(search, node) == change->pen && node != change->node && count < MOST_IN_LINE)
                found[count++] = node;
            stack->work++;
        }
    return count ? found[below(search, count)] : EASY_GROUND;
}

// One of the same pen, if a few tries find it.
static int random_partner(annealer *search, const easy_change *change) {
    int partner = chance(search, 70) ? random_node_in_line(search, change) : EASY_GROUND;
    for (int tries = 0; tries < PARTNER_TRIES; tries++) {
        if (partner != EASY_GROUND && pen_of(search, partner) == change->pen)
            break;
        partner = random_node(search);
    }
    return partner;
}

// ---- Parts of moves ----

static easy_change unchanged(const annealer *search, int node) {
    const easy_node *at = &search->stack.nodes[node];
    return (easy_change){
        .node = node, .after = node, .cells = at->cells, .pen = at->shape.pen, .fill = at->shape.fill};
}

// Moves one edge by a cell or, a quarter of the time, by two.
static void nudge(annealer *search, bs_box *cells) {
    int *edges[] = {&cells->left, &cells->top, &cells->right, &cells->bottom};
    int pick = below(search, 32);
    int distance = pick < 8 ? 2 : 1;
    *edges[pick & 3] += pick & 4 ? distance : -distance;
}

// Takes the other's columns or its rows, whichever are nearer, so that one load serves both.
static void align(annealer *search, bs_box *cells, bs_box with) {
    int across = abs(cells->left - with.left) + abs(cells->right - with.right);
    int down = abs(cells->top - with.top) + abs(cells->bottom - with.bottom);
    int noise = below(search, 5) - 2;
    if (across + noise < down) {
        cells->left = with.left;
        cells->right = with.right;
    } else {
        cells->top = with.top;
        cells->bottom = with.bottom;
    }
}

// Beside a partner in the order, and perhaps on its rows or its columns; or else between two colours.
static void choose_place(annealer *search, easy_change *change) {
    const easy_node *nodes = search->stack.nodes;
    int partner = random_partner(search, change);
    int after = chance(search, 50) ? partner : nodes[partner].previous;
    if (pen_of(search, partner) != change->pen)
        while (nodes[after].next != EASY_GROUND && pen_of(search, nodes[after].next) == pen_of(search, after))
            after = nodes[after].next;
    change->after = after;
    if (chance(search, 50))
        align(search, &change->cells, nodes[partner].cells);
}

static easy_change point_on_wrong_cell(annealer *search) {
    const easy_stack *stack = &search->stack;
    easy_cell at = stack->wrong[below(search, stack->wrong_count)];
    return (easy_change){.node = EASY_GROUND,
                         .after = EASY_GROUND,
                         .cells = bs_box_at(at.x, at.y, 1, 1),
                         .pen = stack->grid->wanted[at.y * stack->grid->width + at.x],
                         .fill = EASY_NO_FILL};
}

// ---- The moves. Each is given a node at random, and says whether it has changed anything ----

static bool resize(annealer *search, easy_change *change) {
    nudge(search, &change->cells);
    if (chance(search, 33))
        nudge(search, &change->cells);
    return true;
}

static bool follow_neighbour(annealer *search, easy_change *change) {
    const easy_node *nodes = search->stack.nodes;
    const easy_node *own = &nodes[change->node];
    int neighbour = chance(search, 50) ? own->next : own->previous;
    align(search, &change->cells, nodes[neighbour].cells);
    return memcmp(&change->cells, &own->cells, sizeof change->cells) != 0;
}

static bool reorder(annealer *search, easy_change *change) {
    choose_place(search, change);
    return change->after != change->node && change->after != search->stack.nodes[change->node].previous;
}

static bool drop(annealer *search, easy_change *change) {
    change->after = EASY_REMOVE;
    return search->stack.count > 1;
}

static bool change_fill(annealer *search, easy_change *change) {
    int32_t old = change->fill;
    change->fill = chance(search, 67) ? random_colour_within(search, change->cells) : EASY_ANY_FILL;
    return old != EASY_NO_FILL && old != change->fill;
}

// Perhaps as a new edge round what it was.
static bool change_pen(annealer *search, easy_change *change) {
    const easy_grid *grid = search->stack.grid;
    bs_box cells = change->cells;
    bool has_room =
        cells.left && cells.top && cells.right + 1 < grid->width && cells.bottom + 1 < grid->height;
    if (chance(search, 50) && has_room) {
        change->cells =
            bs_box_at(cells.left - 1, cells.top - 1, bs_box_width(cells) + 2, bs_box_height(cells) + 2);
        change->fill = change->pen;
    }
    change->pen = random_colour_within(search, change->cells);
    choose_place(search, change);
    return change->pen != BS_CLEAR;
}

static bool repair_by_adding(annealer *search, easy_change *change) {
    if (!search->stack.wrong_count)
        return false;
    *change = point_on_wrong_cell(search);
    choose_place(search, change);
    if (chance(search, 50))
        nudge(search, &change->cells);
    return true;
}

// Stretches a shape of the right colour over a wrong cell: one that shows beside it, if there is one.
static bool repair_by_stretching(annealer *search, easy_change *change) {
    const easy_stack *stack = &search->stack;
    const easy_grid *grid = stack->grid;
    if (!stack->wrong_count)
        return false;
    easy_change point = point_on_wrong_cell(search);
    int x = point.cells.left + below(search, 3) - 1;
    int y = point.cells.top + below(search, 3) - 1;
    bool inside = bs_box_holds(bs_box_at(0, 0, grid->width, grid->height), x, y);
    int node = inside ? stack->top[y * grid->width + x] : EASY_GROUND;
    if (node == EASY_GROUND || pen_of(search, node) != point.pen)
        node = random_partner(search, &point);
    *change = unchanged(search, node);
    change->cells = bs_box_union(change->cells, point.cells);
    if (chance(search, 20))
        choose_place(search, change);
    if (chance(search, 50))
        nudge(search, &change->cells);
    return true;
}

static const struct {
    bool (*propose)(annealer *search, easy_change *change);
    int percent;
} moves[] = {
    {.propose = resize, .percent = 38},
    {.propose = reorder, .percent = 18},
    {.propose = repair_by_stretching, .percent = 12},
    {.propose = follow_neighbour, .percent = 10},
    {.propose = repair_by_adding, .percent = 8},
    {.propose = drop, .percent = 6},
    {.propose = change_fill, .percent = 4},
    {.propose = change_pen, .percent = 4},
};

// ---- The schedule ----

static bool try_a_move(annealer *search, int temperature) {
    size_t kind = 0;
    int pick = below(search, 100);
    while (pick >= moves[kind].percent) {
        pick -= moves[kind].percent;
        kind++;
    }
    easy_change change = unchanged(search, random_node(search));
    search->stack.work += 4;
    return moves[kind].propose(search, &change) &&
           bs_easy_try_change(&search->stack, change, random_threshold(search, temperature));
}

// A cell that stays wrong costs more and more, until it is worth a colour of its own.
static void update_penalties(easy_stack *stack, int stage) {
    int least = FIRST_PENALTY + (LAST_PENALTY - FIRST_PENALTY) * stage / STAGES;
    for (size_t cell = 0; cell < easy_cells(stack->grid); cell++) {
        int step = stack->wrong_index[cell] >= 0 ? 1 : -1;
        stack->penalty[cell] = BS_MAX(stack->penalty[cell] + step, least);
    }
}

int bs_easy_anneal(const easy_grid *grid, easy_shapes *shapes, easy_method method, int64_t work,
                   uint64_t seed) {
    annealer search = {.stack = bs_easy_stack(grid, shapes, method), .random = {seed}};
    easy_stack *stack = &search.stack;
    int best = stack->cost;
    for (int stage = 0; stage < STAGES && stack->count; stage++) {
        int temperature = HOT * STAGES + (COLD - HOT) * stage;
        update_penalties(stack, stage);
        while (stack->work < work * (stage + 1) / STAGES) {
            bool moved = try_a_move(&search, temperature);
            if (moved && !stack->wrong_count && stack->cost < best) {
                best = stack->cost;
                bs_easy_list_stack(stack, shapes);
            }
        }
    }
    bs_easy_stack_free(stack);
    return best;
}
