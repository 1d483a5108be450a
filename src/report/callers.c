#include "report/callers.h"

#include "machines/describe.h"
#include "report/json.h"

enum { MOST_ROWS = 24, NAME_WIDTH = 28 };

// A routine as one place calls it, by whatever path that place was reached.
typedef struct {
    const char *name, *caller;
    uint32_t site;
    bool is_interrupt;
    uint64_t calls;
    double own, total;
    double routine_total; // from every place
} call_site;

typedef BS_VECTOR(call_site) call_sites;

static int compare_places(const void *first, const void *second) {
    const call_site *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    if (!order)
        order = (a->site > b->site) - (a->site < b->site);
    if (!order)
        order = a->is_interrupt - b->is_interrupt;
    return order ? order : strcmp(a->caller, b->caller);
}

static int compare_costs(const void *first, const void *second) {
    const call_site *a = first, *b = second;
    if (a->routine_total != b->routine_total)
        return a->routine_total > b->routine_total ? -1 : 1;
    if (a->total != b->total && strcmp(a->name, b->name) == 0)
        return a->total > b->total ? -1 : 1;
    return compare_places(a, b);
}

static void join_equal_places(call_sites *sites) {
    size_t kept = 0;
    qsort(sites->at, sites->count, sizeof *sites->at, compare_places);
    BS_EACH(const call_site, site, *sites) {
        if (!kept || compare_places(&sites->at[kept - 1], site) != 0) {
            sites->at[kept++] = *site;
            continue;
        }
        sites->at[kept - 1].calls += site->calls;
        sites->at[kept - 1].own += site->own;
        sites->at[kept - 1].total += site->total;
    }
    sites->count = kept;
}

static void total_routines(call_sites *sites) {
    for (size_t first = 0, end = 0; first < sites->count; first = end) {
        double total = 0;
        for (; end < sites->count && strcmp(sites->at[end].name, sites->at[first].name) == 0; end++)
            total += sites->at[end].total;
        for (size_t i = first; i < end; i++)
            sites->at[i].routine_total = total;
    }
}

static call_sites list_sites(const bs_call_tree *tree) {
    call_sites sites = {0};
    for (size_t i = 1; i < tree->nodes.count; i++) {
        const bs_call_node *node = &tree->nodes.at[i];
        const char *caller = tree->nodes.at[node->parent].name;
        if (node->total > 0)
            *BS_APPEND(sites) = (call_site){.name = node->name,
                                            .caller = caller && !node->is_interrupt ? caller : "",
                                            .site = node->site,
                                            .is_interrupt = node->is_interrupt,
                                            .calls = node->counted.calls,
                                            .own = node->counted.own,
                                            .total = node->total};
    }
    if (!sites.count)
        return sites;
    join_equal_places(&sites);
    total_routines(&sites);
    qsort(sites.at, sites.count, sizeof *sites.at, compare_costs);
    return sites;
}

static void add_origin(const bs_profile *profile, const call_site *site, bs_buffer *out) {
    if (site->is_interrupt)
        bs_buffer_printf(out, "an interrupt");
    else if (site->site != BS_NO_SITE)
        bs_add_place(profile->machine, site->site, out);
    else if (*site->caller)
        bs_buffer_printf(out, "a jump in %s", site->caller);
    else
        bs_buffer_printf(out, "no call");
}

void bs_report_callers(const bs_profile *profile, bool every_row, bs_buffer *out) {
    call_sites sites = list_sites(&profile->tree);
    size_t rows = every_row ? sites.count : BS_MIN(sites.count, MOST_ROWS);
    double passes = (double)profile->passes.count;
    bs_buffer_printf(out, "%-*s %7s %8s %8s %7s %8s  %s\n", NAME_WIDTH, "with all that it calls", "share",
                     "a frame", "own", "calls", "a call", "from");
    for (size_t i = 0; i < rows; i++) {
        const call_site *site = &sites.at[i];
        bool is_first = !i || strcmp(site->name, sites.at[i - 1].name) != 0;
        bs_buffer_printf(out, "%-*s %6.1f%% %8.1f %8.1f %7.2f ", NAME_WIDTH, is_first ? site->name : "",
                         100 * site->total / profile->tree.nodes.at->total, site->total / passes,
                         site->own / passes, (double)site->calls / passes);
        if (site->calls)
            bs_buffer_printf(out, "%8.0f  ", site->total / (double)site->calls);
        else
            bs_buffer_printf(out, "%8s  ", "");
        add_origin(profile, site, out);
        bs_buffer_printf(out, "\n");
    }
    if (rows < sites.count)
        bs_buffer_printf(out, "and %zu more (--verbose lists them)\n", sites.count - rows);
    free(sites.at);
}

json_t *bs_callers_json(const bs_profile *profile) {
    call_sites sites = list_sites(&profile->tree);
    json_t *list = json_array();
    BS_EACH(const call_site, site, sites) {
        bs_buffer origin = {0};
        add_origin(profile, site, &origin);
        json_t *object = json_pack("{so so so sI so so}", "name", bs_json_text(site->name), "caller",
                                   bs_json_text(site->caller), "from", bs_json_text(bs_buffer_text(&origin)),
                                   "calls", (json_int_t)site->calls, "own", bs_json_figure(site->own),
                                   "total", bs_json_figure(site->total));
        if (site->site != BS_NO_SITE)
            json_object_set_new(object, "address", json_integer(site->site));
        json_array_append_new(list, object);
        bs_buffer_free(&origin);
    }
    free(sites.at);
    return list;
}

static json_t *flame_named(json_t *siblings, const char *name) {
    json_t *text = bs_json_text(name);
    for (size_t i = 0; i < json_array_size(siblings); i++) {
        json_t *sibling = json_array_get(siblings, i);
        if (json_equal(json_object_get(sibling, "name"), text)) {
            json_decref(text);
            return sibling;
        }
    }
    json_t *flame = json_pack("{so sf s[]}", "name", text, "total", 0.0, "children");
    json_array_append_new(siblings, flame);
    return flame;
}

json_t *bs_flame_json(const bs_profile *profile) {
    const bs_call_tree *tree = &profile->tree;
    json_t **children = bs_alloc(tree->nodes.count, sizeof(json_t *));
    json_t *outermost = json_array();
    children[0] = outermost;
    for (size_t i = 1; i < tree->nodes.count; i++) {
        const bs_call_node *node = &tree->nodes.at[i];
        if (node->total <= 0)
            continue;
        json_t *flame = flame_named(children[node->parent], node->name);
        json_t *total = json_object_get(flame, "total");
        json_real_set(total, json_real_value(total) + node->total);
        children[i] = json_object_get(flame, "children");
    }
    free((void *)children);
    return outermost;
}
