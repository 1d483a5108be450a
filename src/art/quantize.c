// k-means, seeded one colour at a time wherever the error is worst. Integers only, so it is repeatable.
#include "art/quantize.h"

#include "art/colour.h"

enum { ROUNDS = 12, MOST_SAMPLES = 1 << 14 };

typedef struct {
    uint64_t sums[3], pixels;
} cluster;

static void add_to(cluster *group, bs_colour_use use) {
    for (int channel = 0; channel < 3; channel++)
        group->sums[channel] += (uint64_t)(use.rgb >> 8 * channel & 0xFF) * use.pixels;
    group->pixels += use.pixels;
}

static uint32_t mean_of(const cluster *group) {
    uint32_t rgb = 0;
    for (int channel = 0; channel < 3; channel++)
        rgb |= (uint32_t)((group->sums[channel] + group->pixels / 2) / group->pixels) << 8 * channel;
    return rgb;
}

static size_t seed(const bs_colour_use *uses, size_t count, size_t stride, uint32_t *colours, size_t chosen,
                   size_t size) {
    uint32_t *errors = bs_alloc(count, sizeof *errors);
    memset(errors, 0xFF, count * sizeof *errors);
    for (size_t measured = 0; chosen < size; measured = chosen++) {
        size_t worst = 0;
        for (size_t i = 0; i < count; i += stride) {
            for (size_t j = measured; j < chosen; j++)
                errors[i] = BS_MIN(errors[i], bs_colour_distance(colours[j], uses[i].rgb));
            if ((uint64_t)errors[i] * uses[i].pixels > (uint64_t)errors[worst] * uses[worst].pixels)
                worst = i;
        }
        if (!errors[worst])
            break;
        colours[chosen] = uses[worst].rgb;
    }
    free(errors);
    return chosen;
}

size_t bs_quantize(const bs_colour_use *uses, size_t count, int channel_bits, uint32_t *colours, size_t kept,
                   size_t size) {
    size_t stride = count / MOST_SAMPLES + 1;
    size = seed(uses, count, stride, colours, kept, size);
    for (int round = 0; round < ROUNDS; round++) {
        cluster *clusters = bs_alloc(size, sizeof *clusters);
        for (size_t i = 0; i < count; i += stride)
            add_to(&clusters[bs_nearest_colour(colours, size, uses[i].rgb)], uses[i]);
        for (size_t i = kept; i < size; i++)
            if (clusters[i].pixels)
                colours[i] = bs_round_colour(mean_of(&clusters[i]), channel_bits);
        free(clusters);
    }
    return size;
}
