// The tree keeps a copy of the machine's list of calls under way, with a node for each. A call and its return
// are charged where they lie, so the copy changes only once an instruction runs at the place they led to.
//
// A routine that is entered again before it has returned is charged to the node that it already has on the
// path. So no path names a routine twice, no cost is counted twice, and recursion cannot swell the tree.
#include "report/call_tree.h"

void bs_call_tree_start(bs_call_tree *tree, const bs_calls *calls, const bs_symbols *symbols) {
    *tree = (bs_call_tree){.calls = calls, .symbols = symbols};
    *BS_APPEND(tree->nodes) = (bs_call_node){.site = BS_NO_SITE};
}

static bool is_same_call(const bs_call *a, const bs_call *b) {
    return a->from == b->from && a->to == b->to && a->stack == b->stack;
}

static bool is_up_to_date(const bs_call_tree *tree) {
    int depth = tree->depth;
    return tree->calls->count == depth &&
           (!depth || is_same_call(&tree->frames[depth].call, &tree->calls->at[depth - 1]));
}

void bs_call_tree_follow(bs_call_tree *tree, uint32_t address) {
    if (is_up_to_date(tree))
        return;
    const bs_calls *calls = tree->calls;
    int kept = 0, count = calls->count;
    while (kept < BS_MIN(count, tree->depth) && is_same_call(&tree->frames[kept + 1].call, &calls->at[kept]))
        kept++;
    bool is_returning =
        kept == count && address != tree->frames[kept + 1].call.returns_to && !tree->was_returning;
    tree->was_returning = is_returning;
    if (is_returning)
        return;
    if (count > kept && calls->at[count - 1].from == address && !calls->at[count - 1].is_interrupt)
        count--; // this instruction is that call
    for (int i = kept; i < count; i++)
        tree->frames[i + 1] = (bs_call_frame){.call = calls->at[i]};
    tree->depth = count;
}

const char *bs_call_tree_routine(const bs_call_tree *tree) {
    int depth = tree->depth;
    while (depth && !tree->frames[depth].current)
        depth--;
    return tree->nodes.at[tree->frames[depth].current].name;
}

static bs_call_tally *tally_of(bs_call_tree *tree, size_t node) {
    bs_call_tally *tally = &tree->nodes.at[node].in_pass;
    if (!tally->calls && tally->own <= 0)
        *BS_APPEND(tree->nodes_in_pass) = node;
    return tally;
}

static size_t child_like(bs_call_tree *tree, bs_call_node wanted) {
    wanted.next_sibling = tree->nodes.at[wanted.parent].first_child;
    for (size_t child = wanted.next_sibling; child; child = tree->nodes.at[child].next_sibling) {
        const bs_call_node *node = &tree->nodes.at[child];
        if (node->name == wanted.name && node->site == wanted.site &&
            node->is_interrupt == wanted.is_interrupt)
            return child;
    }
    *BS_APPEND(tree->nodes) = wanted;
    tree->nodes.at[wanted.parent].first_child = tree->nodes.count - 1;
    return tree->nodes.count - 1;
}

// `call` is NULL for a jump.
static size_t enter(bs_call_tree *tree, size_t parent, const char *name, const bs_call *call) {
    for (size_t outer = parent; outer; outer = tree->nodes.at[outer].parent)
        if (tree->nodes.at[outer].name == name)
            return outer;
    bool is_interrupt = call && call->is_interrupt;
    size_t node = child_like(tree, (bs_call_node){.name = name,
                                                  .site = call && !is_interrupt ? call->from : BS_NO_SITE,
                                                  .is_interrupt = is_interrupt,
                                                  .parent = parent});
    tally_of(tree, node)->calls++;
    return node;
}

// Of a routine that has made a call before any of its work was charged, as one that only waits does.
static const char *name_at(const bs_call_tree *tree, uint32_t address) {
    uint32_t end;
    const bs_label *label = bs_label_over(tree->symbols, address, &end);
    return label ? label->name : "(no symbol)";
}

static void enter_new_frames(bs_call_tree *tree, const char *routine) {
    for (int depth = 1; depth <= tree->depth; depth++) {
        bs_call_frame *frame = &tree->frames[depth];
        if (frame->entry)
            continue;
        const char *name = depth == tree->depth ? routine : name_at(tree, frame->call.to);
        frame->entry = enter(tree, tree->frames[depth - 1].current, name, &frame->call);
        frame->current = frame->entry;
    }
}

void bs_call_tree_charge(bs_call_tree *tree, const char *routine, double cost) {
    bs_call_frame *frame = &tree->frames[tree->depth];
    if (tree->depth && !frame->entry)
        enter_new_frames(tree, routine);
    if (tree->nodes.at[frame->current].name != routine)
        frame->current = enter(tree, frame->entry, routine, NULL);
    tally_of(tree, frame->current)->own += cost;
}

void bs_call_tree_end_pass(bs_call_tree *tree, bool counts) {
    BS_EACH(const size_t, index, tree->nodes_in_pass) {
        bs_call_node *node = &tree->nodes.at[*index];
        if (counts) {
            node->counted.own += node->in_pass.own;
            node->counted.calls += node->in_pass.calls;
        }
        node->in_pass = (bs_call_tally){0};
    }
    tree->nodes_in_pass.count = 0;
}

void bs_call_tree_forget(bs_call_tree *tree) {
    BS_EACH(bs_call_node, node, tree->nodes)
        node->counted = (bs_call_tally){0};
}

void bs_call_tree_finish(bs_call_tree *tree) {
    for (size_t i = tree->nodes.count - 1; i > 0; i--) {
        bs_call_node *node = &tree->nodes.at[i];
        node->total += node->counted.own;
        tree->nodes.at[node->parent].total += node->total;
    }
}

void bs_call_tree_free(bs_call_tree *tree) {
    free(tree->nodes.at);
    free(tree->nodes_in_pass.at);
}
