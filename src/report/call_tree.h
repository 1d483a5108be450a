// What each routine costs with all that it calls, for each path of calls that leads to it.
#pragma once

#include "base/memory.h"
#include "machines/calls.h"
#include "machines/symbols.h"

#define BS_NO_SITE UINT32_MAX // the routine was reached by a jump, or is where the program began

typedef struct {
    double own;
    uint64_t calls;
} bs_call_tally;

// Nodes are known by their places in the tree's vector, where a parent comes before its children. The root is
// first, so 0 also ends a list.
typedef struct {
    const char *name;
    uint32_t site; // of the call; all interrupts have BS_NO_SITE
    bool is_interrupt;
    size_t parent, first_child, next_sibling;
    bs_call_tally counted, in_pass;
    double total; // with its children's; set by bs_call_tree_finish
} bs_call_node;

typedef struct {
    bs_call call;
    size_t entry;   // the node that the call entered; 0 until an instruction has run in this frame or deeper
    size_t current; // that node, or a routine that it has jumped to
} bs_call_frame;

typedef struct {
    const bs_calls *calls;
    const bs_symbols *symbols;
    BS_VECTOR(bs_call_node) nodes;
    BS_VECTOR(size_t) nodes_in_pass;
    bs_call_frame frames[BS_MOST_CALLS + 1]; // the first is outside every call
    int depth;
    bool was_returning; // the last instruction ended a call, and its frame is still here
} bs_call_tree;

void bs_call_tree_start(bs_call_tree *tree, const bs_calls *calls, const bs_symbols *symbols);

// Before each charge, with the instruction's address.
void bs_call_tree_follow(bs_call_tree *tree, uint32_t address);

// The routine that was last charged in this frame, or else in the nearest caller's; NULL if none was.
const char *bs_call_tree_routine(const bs_call_tree *tree);

// Routines are told apart by the addresses of their names, which must outlive the tree.
void bs_call_tree_charge(bs_call_tree *tree, const char *routine, double cost);

void bs_call_tree_end_pass(bs_call_tree *tree, bool counts);
void bs_call_tree_forget(bs_call_tree *tree); // the passes that have ended
void bs_call_tree_finish(bs_call_tree *tree);
void bs_call_tree_free(bs_call_tree *tree);
