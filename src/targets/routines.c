#include "targets/routines.h"

const char *bs_routine_name(bs_strings *strings, const char *sprite, size_t frames, int frame,
                            const char *kind, const char *ending) {
    return frames == 1 ? bs_strings_add(strings, "%s_%s%s", sprite, kind, ending)
                       : bs_strings_add(strings, "%s_%d_%s%s", sprite, frame, kind, ending);
}

size_t *bs_find_originals(const void *context, size_t count,
                          uint64_t (*hash)(const void *context, size_t routine),
                          bool (*same)(const void *context, size_t first, size_t second)) {
    size_t size = 2 * count + 1, *originals = bs_alloc(count, sizeof *originals);
    size_t *slots = bs_alloc(size, sizeof *slots); // a routine's number, plus one
    for (size_t i = 0; i < count; i++) {
        size_t at = hash(context, i) % size;
        while (slots[at] && !same(context, slots[at] - 1, i))
            at = (at + 1) % size;
        if (!slots[at])
            slots[at] = i + 1;
        originals[i] = slots[at] - 1;
    }
    free(slots);
    return originals;
}

void bs_add_routine(const bs_request *request, bs_result *result, bs_routine routine) {
    const char **texts[] = {&routine.name, &routine.source, &routine.same_as};
    for (size_t i = 0; i < BS_COUNT(texts); i++)
        if (*texts[i])
            *texts[i] = bs_strings_add(&result->strings, "%s", *texts[i]);
    *BS_APPEND(result->routines) = routine;
    if (request->wants_traces)
        (void)BS_APPEND(result->traces);
}

typedef struct {
    bs_proof *proof;
    void *context;
    struct verdict {
        char *fault;
        size_t routine;
    } * verdicts;
} proving;

static void run_proof(void *context, size_t index, int worker) {
    const proving *all = context;
    struct verdict *verdict = &all->verdicts[index];
    verdict->routine = index;
    verdict->fault = all->proof(all->context, index, worker, &verdict->routine);
}

bool bs_run_proofs(const bs_request *request, const bs_result *result, size_t count, bs_proof *proof,
                   void *context, bs_diagnostics *diagnostics) {
    proving all = {proof, context, bs_alloc(count, sizeof(struct verdict))};
    bs_run_tasks(&request->workers, "proving", count, run_proof, &all);
    bool proved = true;
    for (const struct verdict *verdict = all.verdicts; verdict < all.verdicts + count; verdict++) {
        const bs_routine *routine = &result->routines.at[verdict->routine];
        if (verdict->fault)
            proved = bs_check_failed(diagnostics,
                                     "%s: %s failed its proof: %s. Nothing was written. This is a fault in "
                                     "Blitsmith: please report it with the art.",
                                     routine->source, routine->name, verdict->fault);
        free(verdict->fault);
    }
    free(all.verdicts);
    return proved;
}
