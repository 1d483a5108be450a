#include "targets/easy68k/stack.h"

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
        stack->wrong[stack->wrong_place[cell] = stack->wrong_count++] = cell;
        return;
    }
    stack->wrong_place[stack->wrong[place] = stack->wrong[--stack->wrong_count]] = place;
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

static void toggle_reach(easy_stack *stack, int sheet) {
    bs_box cells = stack->sheets[sheet].cells;
    for (int y = cells.top; y <= cells.bottom; y++)
        stack->rows[y * stack->words + sheet / 64] ^= (uint64_t)1 << sheet % 64;
    for (int x = cells.left; x <= cells.right; x++)
        stack->columns[x * stack->words + sheet / 64] ^= (uint64_t)1 << sheet % 64;
}

// Where `sheet` showed or now lies. Its old cells are `before`.
static void update_cells(easy_stack *stack, int sheet, const easy_sheet *before, bs_box area) {
    const easy_sheet *now = &stack->sheets[sheet];
    for (int y = area.top; y <= area.bottom; y++)
        for (int x = area.left; x <= area.right; x++) {
            int top = stack->top[y * stack->grid->width + x];
            bool covers = holds(now->cells, x, y);
            if (top == sheet)
                show(stack, covers && now->height >= before->height ? sheet : next_highest(stack, -1, x, y),
                     x, y);
            else if (covers && now->height > stack->sheets[top].height)
                show(stack, sheet, x, y);
        }
}

// What update_cells would add to the fines; or just something over `limit`.
static int count_fines(easy_stack *stack, int sheet, const easy_sheet *before, bs_box area, int limit) {
    const easy_sheet *now = &stack->sheets[sheet];
    int width = stack->grid->width, change = 0;
    // The cells that are wrong come first, so that all that follows can only add.
    for (int i = 0; i < stack->wrong_count; i++) {
        int cell = stack->wrong[i];
        if (cell >= area.top * width && cell < (area.bottom + 1) * width &&
            holds(area, cell % width, area.top))
            change -= stack->fine[cell];
    }
    stack->work += stack->wrong_count;
    for (int y = area.top; y <= area.bottom && change <= limit; y++) {
        for (int x = area.left, cell = y * width + x; x <= area.right; x++, cell++) {
            const easy_sheet *top = &stack->sheets[stack->top[cell]];
            bool covers = holds(now->cells, x, y);
            if (top == now && !(covers && now->height >= before->height))
                top = &stack->sheets[next_highest(stack, sheet, x, y)];
            if (covers && now->height >= top->height)
                top = now;
            else if (top == &stack->sheets[stack->top[cell]] && stack->wrong_place[cell] < 0)
                continue;
            change += shows_wrong(stack, top, x, y) ? stack->fine[cell] : 0;
        }
        stack->work += area.right - area.left + 1;
    }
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

static bs_box enclose(bs_box a, bs_box b) {
    return (bs_box){BS_MIN(a.left, b.left), BS_MIN(a.top, b.top), BS_MAX(a.right, b.right),
                    BS_MAX(a.bottom, b.bottom)};
}

static void retire(easy_stack *stack, int sheet) {
    int last = stack->live[--stack->count];
    stack->live[stack->sheets[last].place = stack->sheets[sheet].place] = last;
    stack->live[stack->count] = sheet;
}

bool bs_easy_try_change(easy_stack *stack, easy_change change, int slack) {
    static const bs_box nowhere = {INT16_MAX, INT16_MAX, -1, -1};
    easy_sheet *sheets = stack->sheets;
    bool adds = change.sheet == EASY_GROUND, removes = change.after < 0;
    stack->work += 4;
    if ((!removes && !may_paint(stack, change.cells)) || (adds && stack->count == stack->capacity))
        return false;
    if (!removes && room_above(sheets, change.after) < 2)
        spread_heights(stack);
    int sheet = adds ? stack->live[stack->count] : change.sheet, old_price = stack->price;
    easy_sheet *now = &sheets[sheet];
    if (adds)
        *now = (easy_sheet){.cells = nowhere, .place = stack->count};
    const easy_sheet before = *now;
    if (change.after == sheet)
        change.after = before.previous;
    if (!adds)
        leave_ring(sheets, sheet);
    now->cells = removes ? nowhere : change.cells;
    if (removes) {
        stack->price -= now->price;
    } else {
        now->shape = shape_of(stack->grid, &change);
        if (adds || change.after != before.previous)
            now->height =
                sheets[change.after].height + BS_MIN(room_above(sheets, change.after) / 2, 1u << 16);
        join_ring(sheets, sheet, change.after);
    }
    easy_undo *undo = stack->undo;
    bool rose = !adds && (removes || now->height > before.height);
    if (rose)
        undo = reprice(stack, before.next, sheet, undo);
    if (!removes)
        undo = reprice(stack, sheet, sheet, undo);
    if (!rose && !adds && now->height < before.height)
        undo = reprice(stack, before.next, sheet, undo);
    stack->work += 8 * (undo - stack->undo) + 8;

    bs_box area = enclose(before.cells, now->cells);
    int limit = slack - (stack->price - old_price);
    if (count_fines(stack, sheet, &before, area, limit) > limit) {
        while (undo-- > stack->undo) {
            sheets[undo->sheet].price = undo->price;
            sheets[undo->sheet].known = undo->known;
        }
        if (!removes)
            leave_ring(sheets, sheet);
        *now = before;
        if (!adds)
            join_ring(sheets, sheet, before.previous);
        stack->price = old_price;
        return false;
    }
    bs_box cells = now->cells;
    now->cells = before.cells;
    toggle_reach(stack, sheet);
    now->cells = cells;
    toggle_reach(stack, sheet);
    update_cells(stack, sheet, &before, area);
    stack->work += (int64_t)(area.right - area.left + 1) * (area.bottom - area.top + 1);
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
        .wrong = bs_alloc(cells, sizeof(int)),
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
