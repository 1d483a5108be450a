// Blanking lasts 83,776 cycles, and the beam then takes 1,232 for each row. Working from the top down, a
// picture may outlast blanking and still not tear: even a whole backdrop, at 960 cycles a row, stays ahead.
// SPDX-License-Identifier: 0BSD
#include "scene.h"

#include "dirty.h"
#include "frame.h"

enum { MOST_CHANGES = 16, DARKEN_ALL = 0xFF };

typedef struct {
    kit_drawer draw; // NULL once drawn
    int x, y;
    int left, top, right, bottom;
} placement;

int kit_darkness;

static uint16_t backdrop[KIT_HEIGHT * KIT_WIDTH] KIT_LARGE;
static placement listed[KIT_MOST_SPRITES]; // from back to front
static placement *by_top[KIT_MOST_SPRITES];
static int count;

// What must be wiped before the next picture: boxes by their tops, and the rows of a new scene.
static kit_box boxes[KIT_MOST_SPRITES + MOST_CHANGES];
static kit_dirty dirty = KIT_DIRTY(boxes, KIT_WIDTH, KIT_HEIGHT);
static int boxes_wiped, rows_shown = KIT_HEIGHT;

void kit_new_scene(void) {
    kit_loading();
    kit_canvas = backdrop;
    count = rows_shown = dirty.count = 0;
}

void kit_backdrop_changed(kit_box box) {
    kit_dirty_add(&dirty, box);
    for (kit_box *at = boxes + dirty.count; at > boxes + 1 && at[-2].top > at[-1].top; at--) {
        kit_box later = at[-2];
        at[-2] = at[-1];
        at[-1] = later;
    }
}

static inline __attribute__((always_inline)) void insert(placement added) {
    if (count == KIT_MOST_SPRITES)
        return;
    placement **at = by_top + count;
    for (; at > by_top && at[-1]->top > added.top; at--)
        at[0] = at[-1];
    *(*at = &listed[count++]) = added;
}

void kit_place_drawer(kit_drawer draw, int x, int y, kit_box box) {
    insert((placement){draw, x, y, box.left, box.top, box.right, box.bottom});
}

KIT_FAST void kit_place(const kit_sprite *sprite, int frame, int x, int y) {
    int left = x - sprite->origin_x, top = y - sprite->origin_y;
    int right = left + sprite->width, bottom = top + sprite->height;
    const kit_drawer *table = sprite->whole;
    if (left < 0 || top < 0 || right > KIT_WIDTH || bottom > KIT_HEIGHT) {
        table = sprite->clipped;
        left = left < 0 ? 0 : left;
        top = top < 0 ? 0 : top;
        right = right > KIT_WIDTH ? KIT_WIDTH : right;
        bottom = bottom > KIT_HEIGHT ? KIT_HEIGHT : bottom;
    }
    if (table && left < right && top < bottom)
        insert((placement){table[frame], x, y, left, top, right, bottom});
}

// In whole words, so it may take a column more on either side. Wipes therefore come before all drawing on
// their rows.
static KIT_FAST void wipe(int left, int top, int right, int bottom) {
    int first = top * KIT_WIDTH + (left & ~1);
    const uint16_t *from = backdrop + first;
    uint16_t *to = kit_video_memory + first;
    uint32_t control = KIT_DMA_WORDS | (uint32_t)((right + 1) / 2 - left / 2);
    for (; top < bottom; top++, from += KIT_WIDTH, to += KIT_WIDTH) {
        kit_dma.source = from;
        kit_dma.destination = to;
        kit_dma.control = control;
    }
}

static KIT_FAST void wipe_above(int row) {
    if (rows_shown < row) {
        wipe(0, rows_shown, KIT_WIDTH, row);
        rows_shown = row;
    }
    for (; boxes_wiped < dirty.count && boxes[boxes_wiped].top < row; boxes_wiped++) {
        const kit_box *box = &boxes[boxes_wiped];
        wipe(box->left, box->top, box->right, box->bottom);
    }
}

// All before `first` are drawn. Sprites that lie behind this one go before it, even if they begin lower down.
static KIT_FAST void draw(placement *sprite,
                          placement **first) { // NOLINT(misc-no-recursion): each goes further back
    for (placement **next = first; next < by_top + count && (*next)->top < sprite->bottom; next++) {
        placement *other = *next;
        if (other < sprite && other->left < sprite->right && sprite->left < other->right &&
            sprite->top < other->bottom && other->draw)
            draw(other, first);
    }
    wipe_above(sprite->bottom);
    sprite->draw(sprite->x, sprite->y);
    sprite->draw = 0;
}

static KIT_FAST void paint(void) {
    kit_display.control = KIT_MODE_3;
    kit_blend.control = DARKEN_ALL;
    kit_blend.level = (uint16_t)kit_darkness;
    kit_canvas = kit_video_memory;
    for (int i = 0; i < count; i++)
        if (by_top[i]->draw)
            draw(by_top[i], &by_top[i + 1]);
    wipe_above(KIT_HEIGHT);
    kit_canvas = backdrop;
    for (int i = 0; i < count; i++) {
        const placement *sprite = by_top[i];
        boxes[i] = (kit_box){(int16_t)sprite->left, (int16_t)sprite->top, (int16_t)sprite->right,
                             (int16_t)sprite->bottom};
    }
    dirty.count = (uint16_t)count;
    count = boxes_wiped = 0;
}

void kit_frame(void) {
    bool new_scene = rows_shown < KIT_HEIGHT;
    (new_scene ? kit_sleep : kit_wait_vblank)(); // showing a new scene is the end of its loading
    paint();
    kit_picture_finished();
    if (new_scene)
        kit_wait_vblank();
}
