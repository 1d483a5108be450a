// Blanking lasts 83,776 cycles, and the beam then takes 1,232 for each row. Working from the top down, a
// picture may outlast blanking and still not tear: even a whole backdrop, at 960 cycles a row, stays ahead.
// SPDX-License-Identifier: 0BSD
#include "scene.h"

#include "dirty.h"
#include "frame.h"
#include "view.h"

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

kit_box kit_view = {0, 0, KIT_WIDTH, KIT_HEIGHT};
const kit_scenery *kit_view_map;
bool kit_view_is_new;
int kit_scene_camera_x, kit_scene_camera_y;
static int rows_scrolled = KIT_HEIGHT; // how far the map's update has come

// The window of compiled routines that clip. A game that has none of those lacks it.
extern int blit_clip_left __attribute__((weak)), blit_clip_right __attribute__((weak));
extern int blit_clip_top __attribute__((weak)), blit_clip_bottom __attribute__((weak));

// A game that never has a smaller view may keep a window of its own.
static void set_view(kit_box box) {
    bool differs = box.left != kit_view.left || box.top != kit_view.top || box.right != kit_view.right ||
                   box.bottom != kit_view.bottom;
    kit_view = box;
    if (!differs || !&blit_clip_left)
        return;
    blit_clip_left = box.left;
    blit_clip_right = box.right;
    blit_clip_top = box.top;
    blit_clip_bottom = box.bottom;
}

void kit_new_view(kit_box box, const kit_scenery *map) {
    kit_loading();
    kit_canvas = kit_backdrop;
    coming->count = 0;
    shown->count = 0;
    dirty.count = 0;
    kit_view_is_new = true;
    kit_view_map = map;
    set_view(box);
    kit_scene_camera_x = 0;
    kit_scene_camera_y = 0;
    rows_scrolled = KIT_HEIGHT;
    rows_wiped = 0;
    if (!kit_view_map)
        return;
    // There is no time to copy the backdrop behind a map as well: only around it.
    kit_backdrop_changed((kit_box){0, 0, KIT_WIDTH, box.top});
    kit_backdrop_changed((kit_box){0, box.top, box.left, box.bottom});
    kit_backdrop_changed((kit_box){box.right, box.top, KIT_WIDTH, box.bottom});
    kit_backdrop_changed((kit_box){0, box.bottom, KIT_WIDTH, KIT_HEIGHT});
}

void kit_new_scene(void) {
    kit_new_view(dirty.screen, 0);
}

void kit_map_update_begun(void) {
    rows_scrolled = 0;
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
        kit_view, kit_box_at(x - sprite->origin_x, y - sprite->origin_y, sprite->width, sprite->height));
    if (sprite->clipped && !kit_box_is_empty(box))
        kit_place_drawer(sprite->clipped[frame], x, y, box);
}

INLINE void place(const kit_sprite *sprite, int frame, int x, int y) {
    int left = x - sprite->origin_x, top = y - sprite->origin_y;
    int right = left + sprite->width, bottom = top + sprite->height;
    if (left >= kit_view.left && top >= kit_view.top && right <= kit_view.right && bottom <= kit_view.bottom)
        insert(sprite->whole[frame], sprite->restore ? sprite->restore[frame] : 0, x, y,
               (kit_box){(int16_t)left, (int16_t)top, (int16_t)right, (int16_t)bottom});
    else if (right > kit_view.left && left < kit_view.right)
        place_clipped(sprite, frame, x, y);
}

KIT_FAST void kit_place(const kit_sprite *sprite, int frame, int x, int y) {
    place(sprite, frame, x, y);
}

KIT_FAST void kit_scene_place(const kit_sprite *sprite, int frame, int x, int y) {
    place(sprite, frame, x - kit_scene_camera_x + kit_view.left, y - kit_scene_camera_y + kit_view.top);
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

// A box that may lie in the map's view, around it, or both.
static __attribute__((noinline)) void wipe_beside_map(const kit_box *box) {
    int left = box->left & ~1, right = (box->right + 1) & ~1;
    wipe(box);
    kit_view_map->restore(left, box->top, right - left, box->bottom - box->top);
}

static KIT_FAST void wipe_map_above(int row) {
    const kit_scenery *map = kit_view_map;
    while (changes_wiped < dirty.count && changes[changes_wiped].top < row)
        wipe_beside_map(&changes[changes_wiped++]);
    if (rows_scrolled < row)
        rows_scrolled = map->scroll_rows(row);
    while (sprites_wiped < shown->count && shown->by_top[sprites_wiped]->box.top < row) {
        const kit_box *box = &shown->by_top[sprites_wiped++]->box;
        if (box->left < kit_view.left || box->top < kit_view.top || box->right > kit_view.right ||
            box->bottom > kit_view.bottom)
            wipe_beside_map(box);
        else
            map->restore(box->left, box->top, box->right - box->left, box->bottom - box->top);
    }
}

static KIT_FAST void wipe_backdrop_above(int row) {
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

// One of those two.
static void (*wipe_above)(int row);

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
    wipe_above = kit_view_map ? wipe_map_above : wipe_backdrop_above;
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
    coming->count = 0;
    sprites_wiped = 0;
    changes_wiped = 0;
    dirty.count = 0;
}

void kit_frame(void) {
    bool new_scene = kit_view_is_new;
    kit_view_is_new = false;
    (new_scene ? kit_sleep : kit_wait_vblank)(); // showing a new scene is the end of its loading
    paint();
    kit_picture_finished();
    if (new_scene)
        kit_wait_vblank();
}
