// An island starts as the first pixel of art that no other holds. Its box grows while any art lies just
// outside it, and swallows the islands that it meets. So boxes never overlap, and a loose part within one (an
// eye, a spark) belongs to it.
#include "art/layout.h"

typedef struct {
    bs_box part;
    int reach;       // art this near to a box joins it
    uint8_t *is_art; // in any frame; for each pixel of the part
    bs_boxes islands;
} finder;

static uint8_t *art_at(const finder *find, int x, int y) {
    return &find->is_art[(size_t)(y - find->part.top) * (size_t)bs_box_width(find->part) +
                         (size_t)(x - find->part.left)];
}

static bs_box widened(bs_box box, int by) {
    return (bs_box){
        .left = box.left - by, .top = box.top - by, .right = box.right + by, .bottom = box.bottom + by};
}

// Looks at each pixel once: only at what is within reach now and was not before.
static bs_box grow(const finder *find, bs_box box) {
    for (bs_box seen = box;;) {
        bs_box near = bs_box_intersection(widened(box, find->reach), find->part);
        if (memcmp(&near, &seen, sizeof near) == 0)
            return box;
        for (int y = near.top; y <= near.bottom; y++)
            for (int x = near.left; x <= near.right; x++)
                if (bs_box_holds(seen, x, y))
                    x = seen.right;
                else if (*art_at(find, x, y))
                    box = bs_box_union(box, bs_box_at(x, y, 1, 1));
        seen = near;
    }
}

static bs_box add_island(finder *find, int x, int y) {
    bs_box box = bs_box_at(x, y, 1, 1);
    for (size_t before = SIZE_MAX; find->islands.count < before;) {
        before = find->islands.count;
        box = grow(find, box);
        for (size_t i = before; i-- > 0;)
            if (!bs_box_is_empty(bs_box_intersection(box, find->islands.at[i]))) {
                box = bs_box_union(box, find->islands.at[i]);
                find->islands.at[i] = find->islands.at[--find->islands.count];
            }
    }
    *BS_APPEND(find->islands) = box;
    return box;
}

static int compare_tops(const void *first, const void *second) {
    const bs_box *a = first, *b = second;
    return a->top != b->top ? a->top - b->top : a->left - b->left;
}

static int compare_lefts(const void *first, const void *second) {
    const bs_box *a = first, *b = second;
    return a->left != b->left ? a->left - b->left : a->top - b->top;
}

// A row runs on while the next island begins above the bottom of those so far, and stands under none of them.
static void sort_into_rows(bs_boxes *islands) {
    qsort(islands->at, islands->count, sizeof *islands->at, compare_tops);
    for (size_t first = 0, beyond = 0; first < islands->count; first = beyond) {
        int bottom = islands->at[first].bottom;
        for (bool joins = true; joins && ++beyond < islands->count;) {
            bs_box next = islands->at[beyond];
            joins = next.top <= bottom;
            for (size_t i = first; i < beyond; i++)
                joins &= next.left > islands->at[i].right || next.right < islands->at[i].left;
            bottom = BS_MAX(bottom, next.bottom);
        }
        qsort(&islands->at[first], beyond - first, sizeof *islands->at, compare_lefts);
    }
}

bs_boxes bs_find_islands(const bs_picture *picture, bs_box part, int gap, size_t most) {
    size_t width = (size_t)bs_box_width(part);
    finder find = {.part = part, .reach = gap + 1, .is_art = bs_alloc(width, (size_t)bs_box_height(part))};
    for (int frame = 0; frame < picture->frames; frame++)
        for (int y = part.top; y <= part.bottom; y++)
            for (int x = part.left; x <= part.right; x++)
                *art_at(&find, x, y) |=
                    (picture->pixels[bs_pixel_number(picture, frame, x, y)] & BS_OPAQUE) != 0;
    int *free_from = bs_alloc(width, sizeof *free_from); // in each column, the first row below its islands
    for (int y = part.top; y <= part.bottom; y++)
        for (int x = part.left; x <= part.right && find.islands.count <= most; x++) {
            if (y < free_from[x - part.left] || !*art_at(&find, x, y))
                continue;
            bs_box box = add_island(&find, x, y);
            for (int column = box.left; column <= box.right; column++)
                free_from[column - part.left] = box.bottom + 1;
        }
    free(free_from);
    free(find.is_art);
    if (find.islands.count)
        sort_into_rows(&find.islands);
    return find.islands;
}
