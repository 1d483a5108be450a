#include "debug/checkpoints.h"

#include <math.h>

enum { PAGE_BYTES = 4096, MOST_BYTES = 128 << 20, MOST_CHECKPOINTS = 200 };
// Saving a state should take no longer than running from one to the next.
enum { FRAME_EFFORT = 10000, LEAST_GAP = 80000, BYTES_AN_INSTRUCTION = 100 };

struct bs_page {
    size_t users;
    uint8_t bytes[PAGE_BYTES];
};

uint64_t bs_effort_to(const bs_moment *moment) {
    return moment->instructions + moment->frames * FRAME_EFFORT;
}

bool bs_is_earlier(const bs_moment *first, const bs_moment *second) {
    if (first->frames != second->frames)
        return first->frames < second->frames;
    return first->in_frame && (!second->in_frame || first->instructions < second->instructions);
}

static size_t pages_in(size_t size) {
    return (size + PAGE_BYTES - 1) / PAGE_BYTES;
}

void bs_drop_checkpoint(bs_checkpoints *all, size_t index) {
    bs_checkpoint *dropped = &all->kept.at[index];
    for (size_t i = 0; i < pages_in(dropped->size); i++) {
        dropped->pages[i]->users--;
        if (!dropped->pages[i]->users) {
            free(dropped->pages[i]);
            all->bytes -= sizeof(bs_page);
        }
    }
    all->bytes -= pages_in(dropped->size) * sizeof(bs_page *);
    free(dropped->pages);
    all->kept.count--;
    memmove(dropped, dropped + 1, (all->kept.count - index) * sizeof *dropped);
}

// Of those that may go, the one that leaves the smallest gap for its distance from now; or else the oldest.
static size_t least_missed(const bs_checkpoints *all, const bs_moment *now) {
    size_t chosen = 0;
    double least = INFINITY;
    for (size_t i = 1; i + 1 < all->kept.count; i++) {
        const bs_checkpoint *each = &all->kept.at[i];
        double gap = (double)(bs_effort_to(&each[1].moment) - bs_effort_to(&each[-1].moment));
        double distance = fabs((double)bs_effort_to(&each->moment) - (double)bs_effort_to(now)) + 1;
        if (!each->is_edit && gap / distance < least) {
            least = gap / distance;
            chosen = i;
        }
    }
    return chosen;
}

static bool holds(const bs_page *page, const uint8_t *bytes) {
    return page && memcmp(page->bytes, bytes, PAGE_BYTES) == 0;
}

// `earlier` may be NULL.
static bs_checkpoint cut_into_pages(bs_checkpoints *all, const bs_checkpoint *earlier) {
    bs_checkpoint made = {.size = all->scratch.size};
    size_t count = pages_in(made.size);
    bs_buffer_extend(&all->scratch, count * PAGE_BYTES - made.size);
    made.pages = bs_alloc(count, sizeof(bs_page *));
    all->bytes += count * sizeof(bs_page *);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *bytes = all->scratch.data + i * PAGE_BYTES;
        bs_page *page = earlier && i < pages_in(earlier->size) ? earlier->pages[i] : NULL;
        if (!holds(page, bytes))
            page = i && holds(made.pages[i - 1], bytes) ? made.pages[i - 1] : NULL; // blank memory repeats
        if (!page) {
            page = bs_alloc(1, sizeof *page);
            memcpy(page->bytes, bytes, PAGE_BYTES);
            all->bytes += sizeof *page;
        }
        page->users++;
        made.pages[i] = page;
    }
    return made;
}

void bs_offer_checkpoint(bs_checkpoints *all, bs_machine *machine, const bs_moment *now, bool is_edit) {
    size_t index = all->kept.count;
    while (index && bs_is_earlier(now, &all->kept.at[index - 1].moment))
        index--;
    const bs_checkpoint *earlier = index ? &all->kept.at[index - 1] : NULL;
    if (earlier && !is_edit &&
        bs_effort_to(now) - bs_effort_to(&earlier->moment) <
            BS_MAX(LEAST_GAP, earlier->size / BYTES_AN_INSTRUCTION))
        return;
    bool replaces = earlier && !bs_is_earlier(&earlier->moment, now);
    bs_save_state(machine, &all->scratch);
    bs_checkpoint made = cut_into_pages(all, earlier);
    made.moment = *now;
    made.is_edit = is_edit;
    (void)BS_APPEND(all->kept);
    memmove(&all->kept.at[index + 1], &all->kept.at[index], (all->kept.count - 1 - index) * sizeof made);
    all->kept.at[index] = made;
    if (replaces)
        bs_drop_checkpoint(all, index - 1);
    while (all->kept.count > MOST_CHECKPOINTS || (all->bytes > MOST_BYTES && all->kept.count > 2))
        bs_drop_checkpoint(all, least_missed(all, now));
}

void bs_load_checkpoint(bs_checkpoints *all, size_t index, bs_machine *machine) {
    const bs_checkpoint *loaded = &all->kept.at[index];
    // The scratch buffer has held this state, so it is large enough.
    for (size_t i = 0; i < pages_in(loaded->size); i++)
        memcpy(all->scratch.data + i * PAGE_BYTES, loaded->pages[i]->bytes, PAGE_BYTES);
    all->scratch.size = loaded->size;
    bs_load_state(machine, &all->scratch);
}

void bs_checkpoints_free(bs_checkpoints *all) {
    while (all->kept.count)
        bs_drop_checkpoint(all, all->kept.count - 1);
    free(all->kept.at);
    bs_buffer_free(&all->scratch);
}
