// A drawing that is being changed a shape at a time: its order, its price, and which cells it gets wrong.
#pragma once

#include "targets/easy68k/grid.h"
#include "targets/easy68k/price.h"

enum { EASY_GROUND = 0 }; // begins and ends the ring of sheets, and lies under every cell

// One shape in the stack.
typedef struct {
    easy_shape shape;
    bs_box cells;
    int previous, next;
    uint32_t height; // grows along the order
    int price;
    easy_known known; // after it
    int place;        // in `live`
} easy_sheet;

typedef struct {
    int sheet, price;
    easy_known known;
} easy_undo;

typedef struct {
    int x, y;
} easy_cell;

typedef struct {
    const easy_grid *grid;
    easy_method method;
    easy_sheet *sheets;
    int *live, count, capacity; // numbers of the sheets in use, and then of the spare ones
    int *top;                   // for each cell, the sheet that shows
    int *fine;                  // what each cell costs while it is wrong
    easy_cell *wrong;
    int *wrong_place, wrong_count; // each cell's place in that list, or -1
    int *forbidden;                // cells that may not be painted, summed from the top left
    uint64_t *rows, *columns;      // for each, a bit for each sheet that reaches it
    int words;
    easy_undo *undo;
    int price;
    int64_t work;
} easy_stack;

// Gives `sheet` new cells and colours, and puts it after another. A sheet of EASY_GROUND adds one, and an
// `after` of -1 takes it away.
typedef struct {
    int sheet, after;
    bs_box cells;
    int32_t pen, fill;
} easy_change;

easy_stack bs_easy_stack(const easy_grid *grid, const easy_shapes *shapes, easy_method method);
void bs_easy_stack_free(easy_stack *stack);

// Makes the change unless it paints where it may not, or raises the price and fines by more than `slack`.
bool bs_easy_try_change(easy_stack *stack, easy_change change, int slack);

void bs_easy_list_stack(const easy_stack *stack, easy_shapes *shapes);
