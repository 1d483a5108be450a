#include "targets/gba/plan.h"

#include "machines/gba/hardware.h"

// Four bytes of the screen. Each mask has a bit for each byte.
typedef struct {
    int offset;
    uint32_t value;
    unsigned needed, known; // it must be stored; it may be
    unsigned inside;        // the job's box
} word;

typedef BS_VECTOR(word) word_list;

enum { LOW_HALF = 3, HIGH_HALF = 12, WHOLE_WORD = 15 };

// The screen is taken as one line, since a row as wide as it shares a word with the next.
static word_list list_words(const bs_raster_job *job, const gba_layout *layout, int base) {
    int size = layout->pixel_bytes;
    int top = layout->one_row ? layout->row : job->box.top;
    int bottom = layout->one_row ? layout->row : job->box.bottom;
    word_list words = {0};
    word *last = NULL;
    for (int y = top; y <= bottom; y++)
        for (int x = job->box.left; x <= job->box.right; x++) {
            int offset = base + ((layout->one_row ? 0 : y) * GBA_WIDTH + x) * size, byte = offset & 3;
            if (!last || last->offset != offset - byte) {
                last = BS_APPEND(words);
                last->offset = offset - byte;
            }
            unsigned mask = (size == 2 ? 3u : 1u) << byte;
            int32_t colour = bs_job_colour(job, x, y);
            last->inside |= mask;
            last->needed |= bs_job_needs(job, x, y) ? mask : 0;
            if (colour >= 0) {
                last->known |= mask;
                last->value |= layout->colours[colour] << 8 * byte;
            }
        }
    return words;
}

// In mode 4, a pixel outside the box may share a halfword with one inside.
static void add_margin(word *bytes, uint32_t colour) {
    for (int i = 0; i < 4; i++)
        if (!(bytes->inside >> i & 1) && bytes->inside >> (i ^ 1) & 1) {
            bytes->known |= 1u << i;
            bytes->value |= colour << 8 * i;
        }
}

static unsigned bytes_to_store(const word *bytes, bool whole_words) {
    unsigned stored = bytes->needed;
    if (stored && whole_words && bytes->known == WHOLE_WORD)
        return WHOLE_WORD;
    if (stored & LOW_HALF)
        stored |= bytes->known & LOW_HALF;
    if (stored & HIGH_HALF)
        stored |= bytes->known & HIGH_HALF;
    return stored;
}

static bool is_bridge(const word_list *words, size_t i) {
    const word *bytes = &words->at[i];
    return i > 0 && i + 1 < words->count && bytes->known == WHOLE_WORD && bytes[-1].needed &&
           bytes[1].needed && bytes[1].offset - bytes[-1].offset == 8;
}

static void add_chunks(gba_plan *plan, const word *bytes, unsigned stored) {
    static const gba_chunk_kind kinds[] = {[1] = GBA_LOW_BYTE, [2] = GBA_HIGH_BYTE, [3] = GBA_HALF};
    if (stored == WHOLE_WORD) {
        *BS_APPEND(plan->chunks) =
            (gba_chunk){.offset = bytes->offset, .value = bytes->value, .kind = GBA_WORD};
        return;
    }
    for (int i = 0; i < 4; i += 2)
        if (stored >> i & 3)
            *BS_APPEND(plan->chunks) = (gba_chunk){.offset = bytes->offset + i,
                                                   .value = bytes->value >> 8 * i & 0xFFFF,
                                                   .kind = (uint8_t)kinds[stored >> i & 3]};
}

gba_plan bs_gba_plan(const bs_raster_job *job, const gba_layout *layout) {
    gba_plan plan = {.base = job->phase * layout->pixel_bytes};
    word_list words = list_words(job, layout, plan.base);
    for (size_t i = 0; i < words.count; i++) {
        word *bytes = &words.at[i];
        if (job->margin >= 0)
            add_margin(bytes, layout->colours[job->margin]);
        bool bridges = layout->bridges && is_bridge(&words, i);
        add_chunks(&plan, bytes, bridges ? WHOLE_WORD : bytes_to_store(bytes, layout->whole_words));
    }
    free(words.at);
    return plan;
}

gba_plan bs_gba_copy_plan(const gba_plan *plan) {
    gba_plan copy = {.base = plan->base};
    BS_EACH(const gba_chunk, chunk, plan->chunks)
        *BS_APPEND(copy.chunks) = *chunk;
    return copy;
}

size_t bs_gba_run_length(const gba_plan *plan, size_t first) {
    const gba_chunk *chunks = plan->chunks.at;
    size_t end = first;
    while (end < plan->chunks.count && chunks[end].kind == GBA_WORD &&
           chunks[end].offset == chunks[first].offset + 4 * (int)(end - first))
        end++;
    return end - first;
}
