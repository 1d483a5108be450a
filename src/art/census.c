#include "art/census.h"

static uint64_t key_of(const bs_census *census, const bs_sighting *sighting) {
    return (uint64_t)(census->by_original ? sighting->original : sighting->rgb) << 9 |
           (uint64_t)(sighting->index + 1);
}

static uint32_t *slot_for(const bs_census *census, const bs_sighting *sought) {
    uint64_t key = key_of(census, sought);
    for (size_t at = (size_t)((key * 0x9E3779B97F4A7C15u) >> 32);; at++) {
        uint32_t *slot = &census->slots[at & (census->slot_count - 1)];
        if (!*slot || key_of(census, &census->sightings.at[*slot - 1]) == key)
            return slot;
    }
}

int32_t bs_census_add(bs_census *census, const bs_sighting *sighting) {
    if (census->sightings.count * 2 >= census->slot_count) {
        free(census->slots);
        census->slot_count = BS_MAX(census->slot_count * 4, 256);
        census->slots = bs_alloc(census->slot_count, sizeof *census->slots);
        for (size_t i = 0; i < census->sightings.count; i++)
            *slot_for(census, &census->sightings.at[i]) = (uint32_t)i + 1;
    }
    uint32_t *slot = slot_for(census, sighting);
    if (*slot) {
        census->sightings.at[*slot - 1].pixels += sighting->pixels;
    } else {
        *BS_APPEND(census->sightings) = *sighting;
        *slot = (uint32_t)census->sightings.count;
    }
    return (int32_t)*slot - 1;
}

void bs_census_free(bs_census *census) {
    free(census->sightings.at);
    free(census->slots);
    *census = (bs_census){0};
}

char *bs_sighting_place(const bs_sighting *sighting) {
    return sighting->frame < 0 ? bs_format("(%d, %d)", sighting->x, sighting->y)
                               : bs_format("(%d, %d) of frame %d", sighting->x, sighting->y, sighting->frame);
}
