// A drawing that is being changed a shape at a time: its order, its cost, and which cells it gets wrong.
//
// The shapes are nodes of a circular list, in the order of painting. Between changes:
//  - `z` rises along the list, so two nodes are compared without walking it;
//  - `top` names the last node that covers each cell, and `wrong` lists the cells where that is not the
//    wanted colour;
//  - each node has its cost and the estimate after it, and the stack's `cost` is their sum;
//  - no node covers a cell where nothing may be painted.
// A change is judged by visiting only the cells and the nodes that it can affect.
#pragma once

#include "targets/easy68k/cost.h"
#include "targets/easy68k/grid.h"

enum {
    EASY_GROUND = 0, // the node that begins and ends the list, and lies under every cell
    EASY_REMOVE = -1,
};

typedef struct {
    easy_shape shape;
    bs_box cells;
    int previous, next;
    uint32_t z;
    int cost;
    easy_estimate after;
    int live_index;
} easy_node;

typedef struct {
    int node, cost;
    easy_estimate after;
} easy_undo;

typedef struct {
    int x, y;
} easy_cell;

typedef struct {
    const easy_grid *grid;
    easy_method method;
    easy_node *nodes;
    int *live, count, capacity; // numbers of the nodes in use, and then of the spare ones
    int *top;                   // for each cell, the node that shows
    int *penalty;               // what each cell costs while it is wrong
    easy_cell *wrong;
    int *wrong_index, wrong_count; // each cell's place in that list, or -1
    int *forbidden;                // a summed-area table of the cells that may not be painted
    uint64_t *rows, *columns;      // for each, the set of nodes that reach it
    int words;                     // in such a set
    easy_undo *undo;
    int cost;
    int64_t work;
} easy_stack;

// Gives a node new cells and colours, and puts it after another. A `node` of EASY_GROUND adds one, and an
// `after` of EASY_REMOVE takes it away.
typedef struct {
    int node, after;
    bs_box cells;
    int32_t pen, fill;
} easy_change;

easy_stack bs_easy_stack(const easy_grid *grid, const easy_shapes *shapes, easy_method method);
void bs_easy_stack_free(easy_stack *stack);

// Makes the change unless it paints where it may not, or raises cost and penalties by over `threshold`.
bool bs_easy_try_change(easy_stack *stack, easy_change change, int threshold);

void bs_easy_list_stack(const easy_stack *stack, easy_shapes *shapes);
