// Method. More registers keep more values at hand, but all beyond four must be saved. So searches with
// different numbers of slots race: each round drops the worst, and gives the rest longer.
//
// Invariants. Every search starts from the plan as it was given. The best body of any round is kept, so a
// later round cannot lose it.
#include "targets/gba/stores.h"

#include "machines/gba/hardware.h"
#include "targets/gba/emit.h"
#include "targets/gba/registers.h"
#include "targets/gba/search.h"

// A small picture gets more than its share of moves, since each cycle is a larger part of it.
enum { MOVES_A_CHUNK = 24, MOST_CHUNKS = 600, SMALL_CHUNKS = 160, MOST_FAVOUR = 4 };
enum { FEWEST_SLOTS = 3 };

typedef struct {
    int slots;
    int64_t rank;
} candidate;

static int compare_candidates(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return a->slots - b->slots;
}

static void try_candidate(const gba_plan *original, candidate *tried, const gba_store_options *options,
                          int64_t moves, gba_body *best) {
    gba_plan plan = bs_gba_copy_plan(original);
    bs_gba_search(
        &plan, &(gba_search){.slots = tried->slots, .ldm_cost = options->for_size ? 1 : 2, .moves = moves});
    gba_body body = bs_gba_emit(&plan, options->registers, options->for_size);
    tried->rank = bs_gba_rank(&body, options->for_size);
    bs_gba_keep_better(best, &body, options->for_size);
    free(plan.chunks.at);
}

static gba_body race(const gba_plan *plan, const gba_store_options *options) {
    candidate candidates[GBA_MOST_SLOTS];
    size_t left = 0, chunks = plan->chunks.count;
    int most = __builtin_popcount(options->registers);
    int stride = chunks > MOST_CHUNKS || !options->effort ? 4 : 1; // a hurried race has fewer in it
    for (int slots = FEWEST_SLOTS; slots <= most; slots++)
        if (slots >= most - 1 || (slots % stride == 0 && !options->all_free))
            candidates[left++] = (candidate){.slots = slots};
    size_t weight =
        chunks < SMALL_CHUNKS ? BS_MIN(MOST_FAVOUR * chunks, SMALL_CHUNKS) : BS_MIN(chunks, MOST_CHUNKS);
    int64_t moves = options->effort ? (int64_t)weight * MOVES_A_CHUNK << options->effort : 0;
    gba_body best = {0};
    // Shares of the moves, in sixteenths.
    static const struct {
        size_t candidates;
        int share;
    } rounds[] = {{.candidates = GBA_MOST_SLOTS, .share = 1},
                  {.candidates = 3, .share = 3},
                  {.candidates = 1, .share = 12}};
    for (size_t round = 0; round < (moves ? BS_COUNT(rounds) : 1); round++) {
        left = BS_MIN(left, rounds[round].candidates);
        for (size_t i = 0; i < left; i++)
            try_candidate(plan, &candidates[i], options, moves * rounds[round].share / 16 / (int64_t)left,
                          &best);
        qsort(candidates, left, sizeof *candidates, compare_candidates);
    }
    return best;
}

// ---- Through the cache ----

typedef struct {
    const gba_plan *plan;
    const gba_store_options *options;
} question;

static void pack_words(const bs_arm_code *code, bs_buffer *bytes) {
    bs_buffer_add_le(bytes, (uint32_t)code->count, 4);
    BS_EACH(const bs_arm_item, item, *code)
        bs_buffer_add_le(bytes, item->word, 4);
}

static void search_and_pack(const void *context, bs_buffer *bytes) {
    const question *asked = context;
    gba_body body = race(asked->plan, asked->options);
    bs_buffer_add_le(bytes, body.used, 4);
    bs_buffer_add_le(bytes, (uint32_t)body.base, 4);
    pack_words(&body.code, bytes);
    pack_words(&body.data, bytes);
    bs_buffer_add_le(bytes, (uint32_t)body.fixups.count, 4);
    BS_EACH(const gba_fixup, fixup, body.fixups) {
        bs_buffer_add_le(bytes, (uint32_t)fixup->instruction, 4);
        bs_buffer_add_le(bytes, (uint32_t)fixup->data, 4);
        bs_buffer_add_le(bytes, (uint32_t)fixup->pointer, 1);
    }
    bs_gba_body_free(&body);
}

static bool unpack(const void *context, bs_reader *bytes, void *result) {
    (void)context;
    gba_body body = {0};
    body.used = bs_take_le(bytes, 4) & GBA_ALL_REGISTERS;
    body.base = (int32_t)bs_take_le(bytes, 4);
    for (uint32_t left = bs_take_le(bytes, 4); left && !bytes->overrun; left--)
        bs_arm_add(&body.code, bs_take_le(bytes, 4));
    for (uint32_t left = bs_take_le(bytes, 4); left && !bytes->overrun; left--)
        bs_arm_add_data(&body.data, bs_take_le(bytes, 4));
    bool good = abs(body.base / 2) < GBA_EWRAM_BYTES;
    for (uint32_t left = bs_take_le(bytes, 4); left && !bytes->overrun; left--) {
        gba_fixup *fixup = BS_APPEND(body.fixups);
        fixup->instruction = bs_take_le(bytes, 4);
        fixup->data = bs_take_le(bytes, 4);
        fixup->pointer = (int)bs_take_le(bytes, 1);
        good &= fixup->instruction < body.code.count && fixup->pointer < ARM_PC;
    }
    if (!good || bytes->overrun) {
        bs_gba_body_free(&body);
        return false;
    }
    *(gba_body *)result = body;
    return true;
}

gba_body bs_gba_store(const gba_plan *plan, const gba_store_options *options) {
    bs_buffer key = {0};
    bs_buffer_printf(&key, "gba stores %d %d %u %d %d:", options->effort, options->for_size,
                     options->registers, options->all_free, plan->base);
    BS_EACH(const gba_chunk, chunk, plan->chunks) {
        bs_buffer_add_le(&key, (uint32_t)chunk->offset, 4);
        bs_buffer_add_le(&key, chunk->value, 4);
        bs_buffer_add_le(&key, chunk->kind, 1);
    }
    question asked = {.plan = plan, .options = options};
    gba_body body;
    bs_cached(options->cache, &key,
              &(bs_search){.context = &asked, .search = search_and_pack, .unpack = unpack}, &body);
    bs_buffer_free(&key);
    return body;
}
