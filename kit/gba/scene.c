// Blanking lasts 83,776 cycles, and the beam then takes 1,232 for each row. Working from the top down, a
// picture may outlast blanking and still not tear: even a whole backdrop, at 960 cycles a row, stays ahead.
// SPDX-License-Identifier: 0BSD
#include "scene.h"

#include "dirty.h"
#include "frame.h"

#define INLINE static inline __attribute__((always_inline))

enum { MOST_CHANGES = 16, DARKEN_ALL = 0xFF };

typedef struct {
    kit_drawer draw;    // NULL once drawn
    kit_drawer restore; // or NULL
    int16_t x, y;
    kit_box box;
} placement;

typedef struct {
    int count;
    placement listed[KIT_MOST_SPRITES]; // from back to front
    placement *by_top[KIT_MOST_SPRITES];
} sprite_list;

int kit_darkness;
uint16_t kit_backdrop[KIT_HEIGHT * KIT_WIDTH] KIT_LARGE;

static sprite_list lists[2], *coming = &lists[0], *shown = &lists[1];
static kit_box changes[MOST_CHANGES]; // by their tops
static kit_dirty dirty = KIT_DIRTY(changes, KIT_WIDTH, KIT_HEIGHT);

// How far wiping has come, in the sprites that are shown, the changes, and the rows of a new scene.
static int sprites_wiped, changes_wiped, rows_wiped = KIT_HEIGHT;

void kit_new_scene(void) {
    kit_loading();
    kit_canvas = kit_backdrop;
    coming->count = shown->count = rows_wiped = dirty.count = 0;
}

void kit_backdrop_changed(kit_box box) {
    kit_dirty_add(&dirty, box);
    for (int i = dirty.count - 1; i > 0 && changes[i - 1].top > changes[i].top; i--) {
        kit_box lower = changes[i - 1];
        changes[i - 1] = changes[i];
        changes[i] = lower;
    }
}

INLINE void insert(kit_drawer draw, kit_drawer restore, int x, int y, kit_box box) {
    sprite_list *list = coming;
    if (list->count == KIT_MOST_SPRITES)
        return;
    placement **at = list->by_top + list->count, *added = &list->listed[list->count++];
    for (; at > list->by_top && at[-1]->box.top > box.top; at--)
        at[0] = at[-1];
    *at = added;
    *added = (placement){draw, restore, (int16_t)x, (int16_t)y, box};
}

void kit_place_drawer(kit_drawer draw, int x, int y, kit_box box) {
    insert(draw, 0, x, y, box);
}

static __attribute__((noinline)) void place_clipped(const kit_sprite *sprite, int frame, int x, int y) {
    kit_box box = kit_box_common(
        dirty.screen, kit_box_at(x - sprite->origin_x, y - sprite->origin_y, sprite->width, sprite->height));
    if (sprite->clipped && !kit_box_is_empty(box))
        kit_place_drawer(sprite->clipped[frame], x, y, box);
}

KIT_FAST void kit_place(const kit_sprite *sprite, int frame, int x, int y) {
    int left = x - sprite->origin_x, top = y - sprite->origin_y;
    int right = left + sprite->width, bottom = top + sprite->height;
    if (left < 0 || top < 0 || right > KIT_WIDTH || bottom > KIT_HEIGHT)
        place_clipped(sprite, frame, x, y);
    else
        insert(sprite->whole[frame], sprite->restore ? sprite->restore[frame] : 0, x, y,
               (kit_box){(int16_t)left, (int16_t)top, (int16_t)right, (int16_t)bottom});
}

// In whole words, so it may take a column more on either side. Wipes therefore come before all drawing on
// their rows.
static KIT_FAST void wipe(const kit_box *box) {
    int first = box->top * KIT_WIDTH + (box->left & ~1);
    const uint16_t *from = kit_backdrop + first;
    uint16_t *to = kit_video_memory + first;
    uint32_t control = KIT_DMA_WORDS | (uint32_t)(((box->right + 1) >> 1) - (box->left >> 1));
    for (int rows = box->bottom - box->top; rows > 0; rows--, from += KIT_WIDTH, to += KIT_WIDTH) {
        kit_dma.source = from;
        kit_dma.destination = to;
        kit_dma.control = control;
    }
}

static KIT_FAST void wipe_above(int row) {
    if (rows_wiped < row) {
        wipe(&(kit_box){0, (int16_t)rows_wiped, KIT_WIDTH, (int16_t)row});
        rows_wiped = row;
    }
    while (changes_wiped < dirty.count && changes[changes_wiped].top < row)
        wipe(&changes[changes_wiped++]);
    while (sprites_wiped < shown->count && shown->by_top[sprites_wiped]->box.top < row) {
        const placement *old = shown->by_top[sprites_wiped++];
        if (old->restore)
            old->restore(old->x, old->y);
        else
            wipe(&old->box);
    }
}

// Those from `first` to `end` may not be drawn yet. Any that lie behind this sprite go before it.
// NOLINTNEXTLINE(misc-no-recursion): each call goes further back
static KIT_FAST void draw(placement *sprite, placement **first, placement **end) {
    int bottom = sprite->box.bottom;
    for (placement **next = first; next < end && (*next)->box.top < bottom; next++)
        if (*next < sprite && (*next)->box.left < sprite->box.right &&
            sprite->box.left < (*next)->box.right && sprite->box.top < (*next)->box.bottom && (*next)->draw)
            draw(*next, first, end);
    wipe_above(bottom);
    sprite->draw(sprite->x, sprite->y);
    sprite->draw = 0;
}

static KIT_FAST void paint(void) {
    sprite_list *list = coming;
    kit_display.control = KIT_MODE_3;
    kit_blend.control = kit_darkness ? DARKEN_ALL : 0;
    kit_blend.level = (uint16_t)kit_darkness;
    kit_canvas = kit_video_memory;
    for (placement **next = list->by_top, **end = next + list->count; next < end; next++)
        if ((*next)->draw)
            draw(*next, next + 1, end);
    wipe_above(KIT_HEIGHT);
    kit_canvas = kit_backdrop;
    coming = shown;
    shown = list;
    coming->count = sprites_wiped = changes_wiped = dirty.count = 0;
}

void kit_frame(void) {
    bool new_scene = rows_wiped < KIT_HEIGHT;
    (new_scene ? kit_sleep : kit_wait_vblank)(); // showing a new scene is the end of its loading
    paint();
    kit_picture_finished();
    if (new_scene)
        kit_wait_vblank();
}
