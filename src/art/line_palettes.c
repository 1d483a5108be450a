// First it tries to lose nothing. Each row starts as a group of its own, and the two groups that have most in
// common are merged, as long as their colours fit one palette, until there are no more groups than palettes.
//
// Failing that, it is k-means twice over. The rows start in equal bands; each band's palette is chosen by the
// quantizer; each row then moves to the palette that suits it best; and so on for some rounds.
#include "art/line_palettes.h"

#include "art/dither.h"
#include "art/quantize.h"

enum { ROUNDS = 8 };

typedef BS_VECTOR(bs_colour_use) colour_uses;

typedef struct {
    uint32_t colours[BS_LINE_COLOURS];
    size_t count;
} palette;

typedef struct {
    palette palettes[BS_MOST_LINE_PALETTES];
    uint8_t *of_row;
    uint64_t error;
} choice;

typedef struct {
    const bs_art_limits *limits;
    colour_uses *rows;
    int height;
    size_t kept; // 1 if every palette begins with black, for what is round the picture
} chooser;

static colour_uses uses_in(bs_census *census) {
    colour_uses uses = {0};
    BS_EACH(const bs_sighting, sighting, census->sightings)
        *BS_APPEND(uses) = (bs_colour_use){.rgb = sighting->rgb, .pixels = sighting->pixels};
    bs_census_free(census);
    return uses;
}

static colour_uses uses_in_row(const bs_frame *frame, int y, const bs_census *census) {
    bs_census row = {0};
    for (int x = 0; x < frame->width; x++) {
        int32_t pixel = bs_frame_pixel(frame, x, y);
        if (pixel != BS_CLEAR)
            bs_census_add(&row, &(bs_sighting){.rgb = census->sightings.at[pixel].rgb, .pixels = 1});
    }
    return uses_in(&row);
}

static bool has_colour(const palette *set, uint32_t rgb) {
    for (size_t i = 0; i < set->count; i++)
        if (set->colours[i] == rgb)
            return true;
    return false;
}

// False if there is no room.
static bool add_colour(palette *set, uint32_t rgb) {
    if (has_colour(set, rgb))
        return true;
    if (set->count == BS_LINE_COLOURS)
        return false;
    set->colours[set->count++] = rgb;
    return true;
}

// Higher is better, and 0 if they do not fit together. What the smaller would add counts most, then what they
// share.
static size_t worth_of_merging(const palette *a, const palette *b) {
    size_t shared = 0;
    for (size_t i = 0; i < b->count; i++)
        shared += has_colour(a, b->colours[i]);
    if (a->count + b->count - shared > BS_LINE_COLOURS)
        return 0;
    size_t added = BS_MIN(a->count, b->count) - shared;
    return (BS_LINE_COLOURS + 1 - added) * (BS_LINE_COLOURS + 1) + shared;
}

// Merges the best pair, and moves the last group into the gap. False if no two fit together.
static bool merge_best_pair(const chooser *choose, palette *groups, int count, int *group_of) {
    int into = 0, from = 0;
    size_t best = 0;
    for (int a = 0; a < count; a++)
        for (int b = a + 1; b < count; b++) {
            size_t worth = worth_of_merging(&groups[a], &groups[b]);
            if (worth > best) {
                best = worth;
                into = a;
                from = b;
            }
        }
    if (!best)
        return false;
    for (size_t i = 0; i < groups[from].count; i++)
        add_colour(&groups[into], groups[from].colours[i]);
    groups[from] = groups[count - 1];
    for (int y = 0; y < choose->height; y++)
        if (group_of[y] == from)
            group_of[y] = into;
        else if (group_of[y] == count - 1)
            group_of[y] = from;
    return true;
}

static bool choose_exactly(const chooser *choose, choice *result) {
    palette *groups = bs_alloc((size_t)choose->height, sizeof *groups);
    int *group_of = bs_alloc((size_t)choose->height, sizeof *group_of), count = choose->height;
    bool fits = true;
    for (int y = 0; y < choose->height; y++) {
        group_of[y] = y;
        groups[y].count = choose->kept;
        BS_EACH(const bs_colour_use, use, choose->rows[y])
            fits = fits && add_colour(&groups[y], use->rgb);
    }
    for (; fits && count > choose->limits->line_palettes; count--)
        fits = merge_best_pair(choose, groups, count, group_of);
    for (int y = 0; y < choose->height && fits; y++) {
        result->of_row[y] = (uint8_t)group_of[y];
        result->palettes[group_of[y]] = groups[group_of[y]];
    }
    free(groups);
    free(group_of);
    return fits;
}

static palette palette_for(const chooser *choose, const uint8_t *of_row, int number) {
    bs_census all = {0};
    for (int y = 0; y < choose->height; y++)
        for (size_t i = 0; of_row[y] == number && i < choose->rows[y].count; i++)
            bs_census_add(&all, &(bs_sighting){.rgb = choose->rows[y].at[i].rgb,
                                               .pixels = choose->rows[y].at[i].pixels});
    colour_uses uses = uses_in(&all);
    palette chosen = {.count = 1};
    if (uses.count)
        chosen.count = bs_quantize(uses.at, uses.count, choose->limits->channel_bits, chosen.colours,
                                   choose->kept, BS_LINE_COLOURS);
    free(uses.at);
    return chosen;
}

static uint64_t error_of(const colour_uses *row, const palette *set) {
    uint64_t error = 0;
    BS_EACH(const bs_colour_use, use, *row) {
        uint32_t nearest = set->colours[bs_nearest_colour(set->colours, set->count, use->rgb)];
        error += (uint64_t)bs_colour_distance(nearest, use->rgb) * use->pixels;
    }
    return error;
}

// Moves each row to its best palette, and returns the row that is then worst served.
static int move_rows(const chooser *choose, choice *now) {
    int worst_row = 0;
    uint64_t worst = 0;
    now->error = 0;
    for (int y = 0; y < choose->height; y++) {
        uint64_t least = UINT64_MAX;
        for (int number = 0; number < choose->limits->line_palettes; number++) {
            uint64_t error = error_of(&choose->rows[y], &now->palettes[number]);
            if (error < least)
                now->of_row[y] = (uint8_t)number;
            least = BS_MIN(least, error);
        }
        now->error += least;
        worst_row = least > worst ? y : worst_row;
        worst = BS_MAX(worst, least);
    }
    return worst_row;
}

static void choose_nearly(const chooser *choose, choice *best) {
    int count = choose->limits->line_palettes;
    size_t height = (size_t)choose->height;
    choice now = {.of_row = bs_alloc(height, 1)};
    for (int y = 0; y < choose->height; y++)
        now.of_row[y] = (uint8_t)(y * count / choose->height);
    best->error = UINT64_MAX;
    for (int round = 0; round < ROUNDS; round++) {
        for (int number = 0; number < count; number++)
            now.palettes[number] = palette_for(choose, now.of_row, number);
        int worst_row = move_rows(choose, &now);
        if (now.error < best->error) {
            best->error = now.error;
            memcpy(best->palettes, now.palettes, sizeof now.palettes);
            memcpy(best->of_row, now.of_row, height);
        }
        for (int number = 0; number < count; number++)
            if (!memchr(now.of_row, number, height))
                now.of_row[worst_row] = (uint8_t)number; // a palette that no row wants is put to use
    }
    free(now.of_row);
}

// An entry that is not needed repeats the first, so that no colour is there which the picture lacks.
static void keep(const choice *chosen, const bs_census *census, bs_art *art) {
    bs_frame *frame = art->sprites.at->frames.at;
    art->lines.of_row = chosen->of_row;
    for (int number = 0; number < BS_MOST_LINE_PALETTES; number++) {
        const palette *set = &chosen->palettes[number];
        for (size_t i = 0; i < BS_LINE_COLOURS; i++)
            art->lines.colours[number][i] = set->colours[i < set->count ? i : 0];
    }
    for (size_t i = 0; i < BS_LINE_COLOURS; i++)
        *BS_APPEND(art->palette) =
            (bs_palette_entry){.rgb = art->lines.colours[0][i], .used = true, .pinned = true};
    art->background = BS_CLEAR;
    art->erase = BS_CLEAR;
    if (census->by_original) {
        bs_dither(art, census, 0);
        return;
    }
    for (int i = 0; i < frame->width * frame->height; i++)
        if (frame->pixels[i] != BS_CLEAR)
            frame->pixels[i] =
                (int32_t)bs_nearest_colour(art->lines.colours[chosen->of_row[i / frame->width]],
                                           BS_LINE_COLOURS, census->sightings.at[frame->pixels[i]].rgb);
}

static bool refuse_loss(const chooser *choose, const char *source, bs_diagnostics *diagnostics) {
    for (int y = 0; y < choose->height; y++)
        if (choose->rows[y].count > BS_LINE_COLOURS)
            return bs_bad_input(
                diagnostics, "%s: row %d has %zu colours, and a line shows %d. Pass --quantize or --dither.",
                source, y, choose->rows[y].count, BS_LINE_COLOURS);
    return bs_bad_input(
        diagnostics,
        "%s: no way was found to fit its rows' colours into %d palettes%s. Pass --quantize or --dither.",
        source, choose->limits->line_palettes,
        choose->kept ? ", each with black for the screen round it" : "");
}

bool bs_choose_line_palettes(const bs_census *census, const bs_art_limits *limits, bool quantize, bs_art *art,
                             bs_diagnostics *diagnostics) {
    if (art->maps.count || art->sprites.count != 1 || art->sprites.at->frames.count != 1)
        return bs_bad_usage(diagnostics,
                            "--line-palettes takes one still picture, and no sheet, animation or map.");
    const bs_frame *frame = art->sprites.at->frames.at;
    chooser choose = {.limits = limits,
                      .rows = bs_alloc((size_t)frame->height, sizeof *choose.rows),
                      .height = frame->height,
                      .kept = frame->width < limits->width || frame->height < limits->height};
    for (int i = 0; i < frame->width * frame->height; i++)
        choose.kept |= frame->pixels[i] == BS_CLEAR;
    for (int y = 0; y < frame->height; y++)
        choose.rows[y] = uses_in_row(frame, y, census);
    choice chosen = {.of_row = bs_alloc((size_t)frame->height, 1)};
    if (!choose_exactly(&choose, &chosen))
        choose_nearly(&choose, &chosen);
    bool good = !chosen.error || quantize || refuse_loss(&choose, art->sprites.at->source, diagnostics);
    if (good)
        keep(&chosen, census, art);
    else
        free(chosen.of_row);
    for (int y = 0; y < frame->height; y++)
        free(choose.rows[y].at);
    free(choose.rows);
    return good;
}
