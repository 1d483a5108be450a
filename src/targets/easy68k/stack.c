#include "targets/easy68k/stack.h"

enum { RIGHT = -1 }; // in wrong_index

// Inside out, so that it holds no cell and widens no other box.
static const bs_box nowhere = {.left = INT16_MAX, .top = INT16_MAX, .right = -1, .bottom = -1};

// ---- What each cell shows ----

static int32_t colour_at(const easy_node *node, int x, int y) {
    bs_box cells = node->cells;
    bool inside = x > cells.left && x < cells.right && y > cells.top && y < cells.bottom;
    return inside ? node->shape.fill : node->shape.pen;
}

static bool shows_wrong(const easy_stack *stack, int node, int x, int y) {
    int cell = y * stack->grid->width + x;
    if (node == EASY_GROUND)
        return !stack->grid->given[cell];
    return colour_at(&stack->nodes[node], x, y) != stack->grid->wanted[cell];
}

static void set_top(easy_stack *stack, int node, int x, int y) {
    int cell = y * stack->grid->width + x;
    int index = stack->wrong_index[cell];
    stack->top[cell] = node;
    if (shows_wrong(stack, node, x, y) == (index != RIGHT))
        return;
    if (index == RIGHT) {
        stack->wrong_index[cell] = stack->wrong_count;
        stack->wrong[stack->wrong_count++] = (easy_cell){.x = x, .y = y};
        return;
    }
    easy_cell last = stack->wrong[--stack->wrong_count];
    stack->wrong[index] = last;
    stack->wrong_index[last.y * stack->grid->width + last.x] = index;
    stack->wrong_index[cell] = RIGHT;
}

// The highest node on a cell, but for one. A rectangle covers the cell if it reaches its row and column.
static int next_highest(const easy_stack *stack, int except, int x, int y) {
    const uint64_t *row = stack->rows + (ptrdiff_t)y * stack->words;
    const uint64_t *column = stack->columns + (ptrdiff_t)x * stack->words;
    int best = EASY_GROUND;
    for (int word = 0; word < stack->words; word++)
        for (uint64_t bits = row[word] & column[word]; bits; bits &= bits - 1) {
            int node = word * 64 + __builtin_ctzll(bits);
            if (node != except && stack->nodes[node].z > stack->nodes[best].z)
                best = node;
        }
    return best;
}

static void toggle_in_sets(easy_stack *stack, int node, bs_box cells) {
    uint64_t bit = (uint64_t)1 << node % 64;
    for (int y = cells.top; y <= cells.bottom; y++)
        stack->rows[y * stack->words + node / 64] ^= bit;
    for (int x = cells.left; x <= cells.right; x++)
        stack->columns[x * stack->words + node / 64] ^= bit;
}

// The cells that a change of one node can affect: those in `outer` but not in `hole`.
typedef struct {
    bs_box outer, hole;
} region;

static bool is_solid(const easy_shape *shape) {
    return shape->fill == shape->pen || shape->fill == EASY_NO_FILL;
}

static region region_of(const easy_node *before, const easy_node *now) {
    region area = {.outer = bs_box_union(before->cells, now->cells), .hole = nowhere};
    bool solid = is_solid(&before->shape) && is_solid(&now->shape);
    bool same_colours =
        before->shape.pen == now->shape.pen && (solid || before->shape.fill == now->shape.fill);
    bs_box common = bs_box_intersection(before->cells, now->cells);
    if (!solid) // an edge may have moved
        common = (bs_box){.left = common.left + 1,
                          .top = common.top + 1,
                          .right = common.right - 1,
                          .bottom = common.bottom - 1};
    if (before->z == now->z && same_colours && common.left <= common.right)
        area.hole = common;
    return area;
}

// The column after `x` in a row of the region.
static int next_column(const region *area, int x, int y) {
    bool at_hole = x + 1 == area->hole.left && y >= area->hole.top && y <= area->hole.bottom;
    return at_hole ? area->hole.right + 1 : x + 1;
}

static int first_column(const region *area, int y) {
    return next_column(area, area->outer.left - 1, y);
}

// What shows on a cell once `node` has changed. It `sank` if it is now painted earlier.
static int new_top(const easy_stack *stack, int node, bool sank, int x, int y) {
    const easy_node *now = &stack->nodes[node];
    int top = stack->top[y * stack->grid->width + x];
    bool covers = bs_box_holds(now->cells, x, y);
    if (top == node && (sank || !covers))
        top = next_highest(stack, node, x, y);
    return covers && now->z >= stack->nodes[top].z ? node : top;
}

// What the change would add to the penalties; or just something over `limit`.
static int count_penalties(easy_stack *stack, int node, bool sank, const region *area, int limit) {
    int width = stack->grid->width;
    int change = 0;
    int visits = stack->wrong_count / 4;
    // The cells that are wrong come first, so that all that follows can only add.
    for (const easy_cell *cell = stack->wrong; cell < stack->wrong + stack->wrong_count; cell++)
        if (bs_box_holds(area->outer, cell->x, cell->y) && !bs_box_holds(area->hole, cell->x, cell->y))
            change -= stack->penalty[cell->y * width + cell->x];
    for (int y = area->outer.top; y <= area->outer.bottom && change <= limit; y++)
        for (int x = first_column(area, y); x <= area->outer.right; x = next_column(area, x, y)) {
            int cell = y * width + x;
            int top = new_top(stack, node, sank, x, y);
            bool as_before = top != node && top == stack->top[cell];
            if (as_before ? stack->wrong_index[cell] != RIGHT : shows_wrong(stack, top, x, y))
                change += stack->penalty[cell];
            visits++;
        }
    stack->work += visits;
    return change;
}

static void update_tops(easy_stack *stack, int node, bool sank, const region *area) {
    for (int y = area->outer.top; y <= area->outer.bottom; y++)
        for (int x = first_column(area, y); x <= area->outer.right; x = next_column(area, x, y)) {
            set_top(stack, new_top(stack, node, sank, x, y), x, y);
            stack->work++;
        }
}

// ---- The order, and its cost ----

static void unlink_node(easy_node *nodes, int node) {
    nodes[nodes[node].previous].next = nodes[node].next;
    nodes[nodes[node].next].previous = nodes[node].previous;
}

static void link_node(easy_node *nodes, int node, int after) {
    nodes[node].previous = after;
    nodes[node].next = nodes[after].next;
    nodes[nodes[after].next].previous = node;
    nodes[after].next = node;
}

static uint32_t gap_above(const easy_node *nodes, int node) {
    int next = nodes[node].next;
    return (next == EASY_GROUND ? UINT32_MAX : nodes[next].z) - nodes[node].z;
}

static void spread_z(easy_stack *stack) {
    uint32_t gap = UINT32_MAX / (uint32_t)(stack->capacity + 1);
    uint32_t z = 0;
    for (int node = stack->nodes[EASY_GROUND].next; node != EASY_GROUND; node = stack->nodes[node].next) {
        z += gap;
        stack->nodes[node].z = z;
    }
}

// From one node on, until the change no longer matters. Gives the end of the list of what to undo.
static easy_undo *update_costs(easy_stack *stack, int node, int changed, easy_undo *undo) {
    easy_estimate estimate = stack->nodes[stack->nodes[node].previous].after;
    for (; node != EASY_GROUND; node = stack->nodes[node].next) {
        easy_node *at = &stack->nodes[node];
        *undo++ = (easy_undo){.node = node, .cost = at->cost, .after = at->after};
        stack->cost -= at->cost;
        at->cost = easy_cost_of_shape(&estimate, &at->shape, stack->method);
        stack->cost += at->cost;
        if (node != changed && memcmp(&estimate, &at->after, sizeof estimate) == 0)
            break;
        at->after = estimate;
    }
    return undo;
}

// Moves the node in the list and costs the new order. If that adds over `limit`, it puts all back.
static bool reorder(easy_stack *stack, int node, const easy_node *before, const easy_change *change,
                    int limit) {
    easy_node *nodes = stack->nodes;
    bool adds = change->node == EASY_GROUND;
    bool removes = change->after == EASY_REMOVE;
    int old_cost = stack->cost;
    if (!adds)
        unlink_node(nodes, node);
    if (removes)
        stack->cost -= before->cost;
    else
        link_node(nodes, node, change->after);

    // The place that it left and the place that it took are costed in the order of painting.
    easy_undo *undo = stack->undo;
    if (!adds && (removes || nodes[node].z > before->z))
        undo = update_costs(stack, before->next, node, undo);
    if (!removes)
        undo = update_costs(stack, node, node, undo);
    if (nodes[node].z < before->z)
        undo = update_costs(stack, before->next, node, undo);
    stack->work += 8 * (undo - stack->undo);
    if (stack->cost - old_cost <= limit)
        return true;

    while (undo > stack->undo) {
        undo--;
        nodes[undo->node].cost = undo->cost;
        nodes[undo->node].after = undo->after;
    }
    if (!removes)
        unlink_node(nodes, node);
    if (!adds)
        link_node(nodes, node, before->previous);
    stack->cost = old_cost;
    return false;
}

// ---- A change ----

static bool may_paint(const easy_stack *stack, bs_box cells) {
    const easy_grid *grid = stack->grid;
    if (cells.left < 0 || cells.top < 0 || cells.right >= grid->width || cells.bottom >= grid->height ||
        bs_box_is_empty(cells))
        return false;
    const int *above = stack->forbidden + (ptrdiff_t)cells.top * (grid->width + 1);
    const int *below = stack->forbidden + (ptrdiff_t)(cells.bottom + 1) * (grid->width + 1);
    return below[cells.right + 1] - below[cells.left] == above[cells.right + 1] - above[cells.left];
}

// A rectangle's edge is one pixel thick, so it can differ from the inside only where its cells are too.
static easy_shape shape_of(const easy_grid *grid, const easy_change *change) {
    bs_box cells = change->cells;
    bs_box box = easy_pixels_of(grid, cells);
    if (!easy_has_inside(box))
        return (easy_shape){.box = box, .pen = change->pen, .fill = EASY_NO_FILL};
    bool thin_edge = grid->lefts[cells.left + 1] == box.left + 1 && grid->lefts[cells.right] == box.right &&
                     grid->tops[cells.top + 1] == box.top + 1 && grid->tops[cells.bottom] == box.bottom;
    bool own_fill = thin_edge && change->fill != EASY_NO_FILL;
    return (easy_shape){.box = box, .pen = change->pen, .fill = own_fill ? change->fill : change->pen};
}

static void release_node(easy_stack *stack, int node) {
    int index = stack->nodes[node].live_index;
    int last = stack->live[--stack->count];
    stack->nodes[last].live_index = index;
    stack->live[index] = last;
    stack->live[stack->count] = node;
}

// About the most that a node's cost could fall.
static int excess(const easy_node *nodes, int node) {
    return node == EASY_GROUND ? 0 : BS_MAX(nodes[node].cost - EASY_LOAD_AND_TRAP, 0);
}

// Gives the node its new cells, shape and z, but leaves the list alone. The result is about the most that
// the cost can fall, so that a change whose penalties outweigh it is refused without being costed.
static int reshape(easy_stack *stack, int node, const easy_node *before, const easy_change *change) {
    easy_node *nodes = stack->nodes;
    easy_node *now = &nodes[node];
    bool adds = change->node == EASY_GROUND;
    if (change->after == EASY_REMOVE) {
        now->cells = nowhere;
        return excess(nodes, before->next) + before->cost;
    }
    int saving = adds ? -EASY_LOAD_AND_TRAP : excess(nodes, before->next) + excess(nodes, node);
    now->cells = change->cells;
    now->shape = shape_of(stack->grid, change);
    if (adds || change->after != before->previous) {
        now->z = nodes[change->after].z + BS_MIN(gap_above(nodes, change->after) / 2, 1u << 16);
        saving += excess(nodes, nodes[change->after].next);
    }
    if (now->shape.fill != before->shape.fill && before->shape.fill >= 0) // a later fill may no longer be set
        saving += EASY_LOAD_AND_TRAP;
    return saving;
}

bool bs_easy_try_change(easy_stack *stack, easy_change change, int threshold) {
    bool adds = change.node == EASY_GROUND;
    bool removes = change.after == EASY_REMOVE;
    stack->work += 8;
    if ((!removes && !may_paint(stack, change.cells)) || (adds && stack->count == stack->capacity))
        return false;
    if (!removes && gap_above(stack->nodes, change.after) < 2)
        spread_z(stack);
    int node = adds ? stack->live[stack->count] : change.node;
    easy_node *now = &stack->nodes[node];
    if (adds)
        *now = (easy_node){.cells = nowhere, .live_index = stack->count};
    const easy_node before = *now;
    if (change.after == node)
        change.after = before.previous;

    int limit = threshold + reshape(stack, node, &before, &change);
    region area = region_of(&before, now);
    bool sank = now->z < before.z;
    int penalties = count_penalties(stack, node, sank, &area, limit);
    if (penalties > limit || !reorder(stack, node, &before, &change, threshold - penalties)) {
        *now = before;
        return false;
    }

    update_tops(stack, node, sank, &area);
    toggle_in_sets(stack, node, before.cells);
    toggle_in_sets(stack, node, now->cells);
    if (adds)
        stack->count++;
    if (removes)
        release_node(stack, node);
    return true;
}

// ---- Making and reading a stack ----

// How many of the columns or rows begin before the pixel.
static int count_before(const int *starts, int count, int pixel) {
    int index = 0;
    while (index < count && starts[index] < pixel)
        index++;
    return index;
}

static bs_box cells_of(const easy_grid *grid, bs_box pixels) {
    return (bs_box){.left = count_before(grid->lefts, grid->width, pixels.left),
                    .top = count_before(grid->tops, grid->height, pixels.top),
                    .right = count_before(grid->lefts, grid->width, pixels.right + 1) - 1,
                    .bottom = count_before(grid->tops, grid->height, pixels.bottom + 1) - 1};
}

static void lay_ground(easy_stack *stack) {
    const easy_grid *grid = stack->grid;
    int pitch = grid->width + 1;
    stack->nodes[EASY_GROUND].after = easy_estimate_at_entry(stack->method);
    for (int i = 0; i < stack->capacity; i++)
        stack->live[i] = i + 1;
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++) {
            int cell = y * grid->width + x;
            int *sum = &stack->forbidden[(y + 1) * pitch + x + 1];
            *sum = (grid->wanted[cell] == BS_CLEAR) + sum[-1] + sum[-pitch] - sum[-pitch - 1];
            stack->wrong_index[cell] = RIGHT;
            set_top(stack, EASY_GROUND, x, y);
        }
}

easy_stack bs_easy_stack(const easy_grid *grid, const easy_shapes *shapes, easy_method method) {
    size_t cells = easy_cells(grid);
    size_t words = (shapes->count + shapes->count / 4 + 8) / 64 + 1;
    size_t nodes = 64 * words;
    easy_stack stack = {
        .grid = grid,
        .method = method,
        .nodes = bs_alloc(nodes, sizeof(easy_node)),
        .live = bs_alloc(nodes, sizeof(int)),
        .capacity = (int)nodes - 1,
        .top = bs_alloc(cells, sizeof(int)),
        .penalty = bs_alloc(cells, sizeof(int)),
        .wrong = bs_alloc(cells, sizeof(easy_cell)),
        .wrong_index = bs_alloc(cells, sizeof(int)),
        .forbidden = bs_alloc(((size_t)grid->width + 1) * ((size_t)grid->height + 1), sizeof(int)),
        .rows = bs_alloc((size_t)grid->height * words, sizeof(uint64_t)),
        .columns = bs_alloc((size_t)grid->width * words, sizeof(uint64_t)),
        .words = (int)words,
        .undo = bs_alloc(2 * nodes, sizeof(easy_undo)),
    };
    lay_ground(&stack);
    BS_EACH(const easy_shape, shape, *shapes) {
        easy_change append = {.node = EASY_GROUND,
                              .after = stack.nodes[EASY_GROUND].previous,
                              .cells = cells_of(grid, shape->box),
                              .pen = shape->pen,
                              .fill = shape->fill};
        bs_easy_try_change(&stack, append, INT32_MAX / 2);
    }
    stack.work = 0;
    return stack;
}

void bs_easy_stack_free(easy_stack *stack) {
    void *parts[] = {stack->nodes,       stack->live,      stack->top,  stack->penalty, stack->wrong,
                     stack->wrong_index, stack->forbidden, stack->rows, stack->columns, stack->undo};
    for (size_t i = 0; i < BS_COUNT(parts); i++)
        free(parts[i]);
}

void bs_easy_list_stack(const easy_stack *stack, easy_shapes *shapes) {
    shapes->count = 0;
    for (int node = stack->nodes[EASY_GROUND].next; node != EASY_GROUND; node = stack->nodes[node].next)
        *BS_APPEND(*shapes) = stack->nodes[node].shape;
}
