#include "targets/easy68k/stack.h"

static const bs_box nowhere = {INT16_MAX, INT16_MAX, -1, -1};

static bool holds(bs_box box, int x, int y) {
    return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

static int32_t colour_at(const easy_sheet *sheet, int x, int y) {
    bs_box cells = sheet->cells;
    return x > cells.left && x < cells.right && y > cells.top && y < cells.bottom ? sheet->shape.fill
                                                                                  : sheet->shape.pen;
}

static bool shows_wrong(const easy_stack *stack, const easy_sheet *sheet, int x, int y) {
    int cell = y * stack->grid->width + x;
    return sheet == stack->sheets ? !stack->grid->given[cell]
                                  : colour_at(sheet, x, y) != stack->grid->wanted[cell];
}

static void show(easy_stack *stack, int sheet, int x, int y) {
    int cell = y * stack->grid->width + x, place = stack->wrong_place[cell];
    stack->top[cell] = sheet;
    if (shows_wrong(stack, &stack->sheets[sheet], x, y) == (place >= 0))
        return;
    if (place < 0) {
        stack->wrong[stack->wrong_place[cell] = stack->wrong_count++] = (easy_cell){x, y};
        return;
    }
    easy_cell last = stack->wrong[place] = stack->wrong[--stack->wrong_count];
    stack->wrong_place[last.y * stack->grid->width + last.x] = place;
    stack->wrong_place[cell] = -1;
}

// The highest sheet on a cell, but for one.
static int next_highest(const easy_stack *stack, int except, int x, int y) {
    const uint64_t *row = stack->rows + (ptrdiff_t)y * stack->words,
                   *column = stack->columns + (ptrdiff_t)x * stack->words;
    int best = EASY_GROUND;
    for (int word = 0; word < stack->words; word++)
        for (uint64_t bits = row[word] & column[word]; bits; bits &= bits - 1) {
            int sheet = word * 64 + __builtin_ctzll(bits);
            if (sheet != except && stack->sheets[sheet].height > stack->sheets[best].height)
                best = sheet;
        }
    return best;
}

static void toggle_reach(easy_stack *stack, int sheet, bs_box cells) {
    for (int y = cells.top; y <= cells.bottom; y++)
        stack->rows[y * stack->words + sheet / 64] ^= (uint64_t)1 << sheet % 64;
    for (int x = cells.left; x <= cells.right; x++)
        stack->columns[x * stack->words + sheet / 64] ^= (uint64_t)1 << sheet % 64;
}

// The cells that a change of one sheet can affect.
typedef struct {
    bs_box outer, spared;
} region;

static region region_of(const easy_sheet *before, const easy_sheet *now) {
    bs_box a = before->cells, b = now->cells;
    region area = {
        {BS_MIN(a.left, b.left), BS_MIN(a.top, b.top), BS_MAX(a.right, b.right), BS_MAX(a.bottom, b.bottom)},
        nowhere};
    const easy_shape *was = &before->shape, *is = &now->shape;
    bool solid = (was->fill == was->pen || was->fill == EASY_NO_FILL) &&
                 (is->fill == is->pen || is->fill == EASY_NO_FILL);
    int edge = !solid;
    bs_box common = {BS_MAX(a.left, b.left) + edge, BS_MAX(a.top, b.top) + edge,
                     BS_MIN(a.right, b.right) - edge, BS_MIN(a.bottom, b.bottom) - edge};
    if (before->height == now->height && was->pen == is->pen && (solid || was->fill == is->fill) &&
        common.left <= common.right)
        area.spared = common;
    return area;
}

// The column after `x` in a row of the region.
static int next_column(const region *area, int x, int y) {
    return x + 1 == area->spared.left && y >= area->spared.top && y <= area->spared.bottom
               ? area->spared.right + 1
               : x + 1;
}

// What shows on a cell once `sheet` has changed. It may have sunk.
static int new_top(const easy_stack *stack, int sheet, bool sank, int x, int y) {
    const easy_sheet *now = &stack->sheets[sheet];
    int top = stack->top[y * stack->grid->width + x];
    bool covers = holds(now->cells, x, y);
    if (top == sheet && (sank || !covers))
        top = next_highest(stack, sheet, x, y);
    return covers && now->height >= stack->sheets[top].height ? sheet : top;
}

// What the change would add to the fines; or just something over `limit`.
static int count_fines(easy_stack *stack, int sheet, bool sank, const region *area, int limit) {
    int width = stack->grid->width, change = 0, visits = stack->wrong_count / 4;
    // The cells that are wrong come first, so that all that follows can only add.
    for (const easy_cell *cell = stack->wrong; cell < stack->wrong + stack->wrong_count; cell++)
        if (holds(area->outer, cell->x, cell->y) && !holds(area->spared, cell->x, cell->y))
            change -= stack->fine[cell->y * width + cell->x];
    for (int y = area->outer.top; y <= area->outer.bottom && change <= limit; y++)
        for (int x = next_column(area, area->outer.left - 1, y); x <= area->outer.right;
             x = next_column(area, x, y)) {
            int cell = y * width + x, top = new_top(stack, sheet, sank, x, y);
            bool wrong = top != sheet && top == stack->top[cell]
                             ? stack->wrong_place[cell] >= 0
                             : shows_wrong(stack, &stack->sheets[top], x, y);
            change += wrong ? stack->fine[cell] : 0;
            visits++;
        }
    stack->work += visits;
    return change;
}

static void leave_ring(easy_sheet *sheets, int sheet) {
    sheets[sheets[sheet].previous].next = sheets[sheet].next;
    sheets[sheets[sheet].next].previous = sheets[sheet].previous;
}

static void join_ring(easy_sheet *sheets, int sheet, int after) {
    sheets[sheet].previous = after;
    sheets[sheet].next = sheets[after].next;
    sheets[sheets[after].next].previous = sheet;
    sheets[after].next = sheet;
}

static uint32_t room_above(const easy_sheet *sheets, int sheet) {
    return (sheets[sheet].next == EASY_GROUND ? UINT32_MAX : sheets[sheets[sheet].next].height) -
           sheets[sheet].height;
}

static void spread_heights(easy_stack *stack) {
    uint32_t height = 0;
    for (int sheet = stack->sheets->next; sheet != EASY_GROUND; sheet = stack->sheets[sheet].next)
        stack->sheets[sheet].height = height += UINT32_MAX / (uint32_t)(stack->capacity + 1);
}

// From one sheet on, until the change no longer matters. Gives the end of the list of what to undo.
static easy_undo *reprice(easy_stack *stack, int sheet, int changed, easy_undo *undo) {
    easy_known known = stack->sheets[stack->sheets[sheet].previous].known;
    for (; sheet != EASY_GROUND; sheet = stack->sheets[sheet].next) {
        easy_sheet *at = &stack->sheets[sheet];
        *undo++ = (easy_undo){sheet, at->price, at->known};
        stack->price -= at->price;
        stack->price += at->price = easy_price(&known, &at->shape, stack->method);
        if (sheet != changed && memcmp(&known, &at->known, sizeof known) == 0)
            break;
        at->known = known;
    }
    return undo;
}

static bool may_paint(const easy_stack *stack, bs_box cells) {
    const easy_grid *grid = stack->grid;
    if (cells.left < 0 || cells.top < 0 || cells.right >= grid->width || cells.bottom >= grid->height ||
        cells.left > cells.right || cells.top > cells.bottom)
        return false;
    const int *above = stack->forbidden + (ptrdiff_t)cells.top * (grid->width + 1),
              *below = stack->forbidden + (ptrdiff_t)(cells.bottom + 1) * (grid->width + 1);
    return below[cells.right + 1] - below[cells.left] == above[cells.right + 1] - above[cells.left];
}

// A rectangle's edge is one pixel thick, so it can differ from the inside only where its cells are too.
static easy_shape shape_of(const easy_grid *grid, const easy_change *change) {
    bs_box cells = change->cells, box = easy_pixels_of(grid, cells);
    if (!easy_has_inside(box))
        return (easy_shape){box, change->pen, EASY_NO_FILL};
    bool edged = grid->lefts[cells.left + 1] == box.left + 1 && grid->lefts[cells.right] == box.right &&
                 grid->tops[cells.top + 1] == box.top + 1 && grid->tops[cells.bottom] == box.bottom;
    return (easy_shape){box, change->pen, edged && change->fill != EASY_NO_FILL ? change->fill : change->pen};
}

static void retire(easy_stack *stack, int sheet) {
    int last = stack->live[--stack->count];
    stack->live[stack->sheets[last].place = stack->sheets[sheet].place] = last;
    stack->live[stack->count] = sheet;
}

// Moves the sheet in the ring and prices the new order. If that is over `limit`, it puts all back.
static bool reorder(easy_stack *stack, int sheet, const easy_sheet *before, const easy_change *change,
                    int limit) {
    easy_sheet *sheets = stack->sheets;
    bool adds = change->sheet == EASY_GROUND, removes = change->after < 0;
    int old_price = stack->price;
    easy_undo *undo = stack->undo;
    if (!adds)
        leave_ring(sheets, sheet);
    if (removes)
        stack->price -= before->price;
    else
        join_ring(sheets, sheet, change->after);
    if (!adds && (removes || sheets[sheet].height > before->height))
        undo = reprice(stack, before->next, sheet, undo);
    if (!removes)
        undo = reprice(stack, sheet, sheet, undo);
    if (sheets[sheet].height < before->height)
        undo = reprice(stack, before->next, sheet, undo);
    stack->work += 8 * (undo - stack->undo);
    if (stack->price - old_price <= limit)
        return true;
    while (undo-- > stack->undo) {
        sheets[undo->sheet].price = undo->price;
        sheets[undo->sheet].known = undo->known;
    }
    if (!removes)
        leave_ring(sheets, sheet);
    if (!adds)
        join_ring(sheets, sheet, before->previous);
    stack->price = old_price;
    return false;
}

// About the most that a sheet's price could fall.
static int excess(const easy_sheet *sheets, int sheet) {
    return sheet == EASY_GROUND ? 0 : BS_MAX(sheets[sheet].price - EASY_TRAP - EASY_INSTRUCTION, 0);
}

bool bs_easy_try_change(easy_stack *stack, easy_change change, int slack) {
    easy_sheet *sheets = stack->sheets;
    bool adds = change.sheet == EASY_GROUND, removes = change.after < 0;
    stack->work += 8;
    if ((!removes && !may_paint(stack, change.cells)) || (adds && stack->count == stack->capacity))
        return false;
    if (!removes && room_above(sheets, change.after) < 2)
        spread_heights(stack);
    int sheet = adds ? stack->live[stack->count] : change.sheet;
    easy_sheet *now = &sheets[sheet];
    if (adds)
        *now = (easy_sheet){.cells = nowhere, .place = stack->count};
    const easy_sheet before = *now;
    if (change.after == sheet)
        change.after = before.previous;
    int hope = adds ? -EASY_TRAP - EASY_INSTRUCTION
                    : excess(sheets, before.next) + (removes ? before.price : excess(sheets, sheet));
    now->cells = removes ? nowhere : change.cells;
    if (!removes)
        now->shape = shape_of(stack->grid, &change);
    if (!removes && (adds || change.after != before.previous)) {
        now->height = sheets[change.after].height + BS_MIN(room_above(sheets, change.after) / 2, 1u << 16);
        hope += excess(sheets, sheets[change.after].next);
    }
    if (now->shape.fill != before.shape.fill && before.shape.fill >= 0) // a later fill may no longer be set
        hope += EASY_TRAP + EASY_INSTRUCTION;
    region area = region_of(&before, now);
    bool sank = now->height < before.height;
    int fines = count_fines(stack, sheet, sank, &area, slack + hope);
    if (fines > slack + hope || !reorder(stack, sheet, &before, &change, slack - fines)) {
        *now = before;
        return false;
    }
    for (int y = area.outer.top; y <= area.outer.bottom; y++)
        for (int x = next_column(&area, area.outer.left - 1, y); x <= area.outer.right;
             x = next_column(&area, x, y)) {
            show(stack, new_top(stack, sheet, sank, x, y), x, y);
            stack->work++;
        }
    toggle_reach(stack, sheet, before.cells);
    toggle_reach(stack, sheet, now->cells);
    stack->count += adds;
    if (removes)
        retire(stack, sheet);
    return true;
}

static int find_place(const int *places, int count, int pixel) {
    int place = 0;
    while (place < count && places[place] < pixel)
        place++;
    return place;
}

easy_stack bs_easy_stack(const easy_grid *grid, const easy_shapes *shapes, easy_method method) {
    size_t cells = easy_cells(grid), words = (shapes->count + shapes->count / 4 + 8) / 64 + 1,
           room = 64 * words;
    easy_stack stack = {
        grid,
        method,
        bs_alloc(room, sizeof(easy_sheet)),
        bs_alloc(room, sizeof(int)),
        .capacity = (int)room - 1,
        .top = bs_alloc(cells, sizeof(int)),
        .fine = bs_alloc(cells, sizeof(int)),
        .wrong = bs_alloc(cells, sizeof(easy_cell)),
        .wrong_place = bs_alloc(cells, sizeof(int)),
        .forbidden = bs_alloc(((size_t)grid->width + 1) * ((size_t)grid->height + 1), sizeof(int)),
        .rows = bs_alloc((size_t)grid->height * words, sizeof(uint64_t)),
        .columns = bs_alloc((size_t)grid->width * words, sizeof(uint64_t)),
        .words = (int)words,
        .undo = bs_alloc(2 * room, sizeof(easy_undo)),
    };
    stack.sheets->known = easy_known_at_entry(method);
    for (int i = 0; i < stack.capacity; i++)
        stack.live[i] = i + 1;
    for (int y = 0, cell = 0, pitch = grid->width + 1; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++, cell++) {
            int *sum = &stack.forbidden[(y + 1) * pitch + x + 1];
            *sum = (grid->wanted[cell] == BS_CLEAR) + sum[-1] + sum[-pitch] - sum[-pitch - 1];
            stack.wrong_place[cell] = -1;
            show(&stack, EASY_GROUND, x, y);
        }
    BS_EACH(const easy_shape, shape, *shapes) {
        bs_box box = {find_place(grid->lefts, grid->width, shape->box.left),
                      find_place(grid->tops, grid->height, shape->box.top),
                      find_place(grid->lefts, grid->width, shape->box.right + 1) - 1,
                      find_place(grid->tops, grid->height, shape->box.bottom + 1) - 1};
        bs_easy_try_change(&stack,
                           (easy_change){EASY_GROUND, stack.sheets->previous, box, shape->pen, shape->fill},
                           INT32_MAX / 2);
    }
    stack.work = 0;
    return stack;
}

void bs_easy_stack_free(easy_stack *stack) {
    void *parts[] = {stack->sheets,      stack->live,      stack->top,  stack->fine,    stack->wrong,
                     stack->wrong_place, stack->forbidden, stack->rows, stack->columns, stack->undo};
    for (size_t i = 0; i < BS_COUNT(parts); i++)
        free(parts[i]);
}

void bs_easy_list_stack(const easy_stack *stack, easy_shapes *shapes) {
    shapes->count = 0;
    for (int sheet = stack->sheets->next; sheet != EASY_GROUND; sheet = stack->sheets[sheet].next)
        *BS_APPEND(*shapes) = stack->sheets[sheet].shape;
}
