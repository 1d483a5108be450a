// Starts from the smallest versions, and spends the spare bytes where each buys most.
#include "targets/budget.h"

typedef struct {
    size_t routine;
    int version;
    double gain_a_byte;
} upgrade;

static int compare_upgrades(const void *first, const void *second) {
    const upgrade *a = first, *b = second;
    if (a->gain_a_byte != b->gain_a_byte)
        return a->gain_a_byte > b->gain_a_byte ? -1 : 1;
    return a->routine != b->routine ? (a->routine < b->routine ? -1 : 1) : a->version - b->version;
}

static int smallest(const bs_versions *routine) {
    int best = 0;
    for (int i = 1; i < routine->count; i++)
        if (routine->bytes[i] < routine->bytes[best] ||
            (routine->bytes[i] == routine->bytes[best] && routine->cost[i] < routine->cost[best]))
            best = i;
    return best;
}

// What a version gains a byte over the best of the smaller ones; 0 if one of those is as fast.
static double gain_of(const bs_versions *routine, int version) {
    double least = 0;
    for (int i = 0; i < routine->count; i++) {
        if (routine->bytes[i] >= routine->bytes[version])
            continue;
        double gain = (double)(routine->cost[i] - routine->cost[version]) /
                      (double)(routine->bytes[version] - routine->bytes[i]);
        if (gain <= 0)
            return 0;
        least = least > 0 && least < gain ? least : gain;
    }
    return least;
}

bool bs_fit_budget(bs_versions *routines, size_t count, size_t max_bytes, bs_diagnostics *diagnostics) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        routines[i].chosen = smallest(&routines[i]);
        total += routines[i].bytes[routines[i].chosen];
    }
    if (total > max_bytes)
        return bs_check_failed(diagnostics,
                               "the routines need at least %zu bytes, but --max-bytes is %zu. "
                               "Raise it, or ask for fewer routines.",
                               total, max_bytes);
    upgrade *upgrades = bs_alloc(count * BS_MOST_VERSIONS, sizeof *upgrades), *end = upgrades;
    for (size_t i = 0; i < count; i++)
        for (int version = 0; version < routines[i].count; version++)
            *end++ = (upgrade){i, version, gain_of(&routines[i], version)};
    qsort(upgrades, (size_t)(end - upgrades), sizeof *upgrades, compare_upgrades);
    for (const upgrade *offer = upgrades; offer < end; offer++) {
        bs_versions *routine = &routines[offer->routine];
        size_t then = total - routine->bytes[routine->chosen] + routine->bytes[offer->version];
        if (then <= max_bytes && routine->cost[offer->version] < routine->cost[routine->chosen]) {
            routine->chosen = offer->version;
            total = then;
        }
    }
    free(upgrades);
    return true;
}
