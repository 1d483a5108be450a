// The hidden picture is kept from frame to frame. Each show takes the old sprites off it, brings the scenery
// up to date, and draws the new sprites. Nothing of that is seen until it is finished.
// SPDX-License-Identifier: 0BSD
#include "easy68k/scene.h"

#include "box.h"
#include "fixed.h"

#include <stddef.h>

enum { NO_SCROLL = -1, MAP_TICKS_A_SECOND = 60, MOST_ELAPSED = 30000 };

typedef struct {
    const kit_scene_sprite *sprite;
    int16_t frame, x, y; // on the screen
    kit_box box;
} placed_sprite;

typedef struct {
    placed_sprite sprites[KIT_MOST_SPRITES];
    placed_sprite *end;
} sprite_list;

int kit_scene_camera_x, kit_scene_camera_y;

static const kit_scenery *scenery;
static kit_box view;
static short clip_box[4]; // the view, with its last column and row
static sprite_list lists[2], *listed = &lists[0], *shown = &lists[1];
static int16_t shown_x, shown_y; // the camera
static bool is_drawn;
static uint16_t period = 2;
static uint16_t spare_time; // in hundredths of a map's tick

void kit_scene_begin(const kit_scenery *new_scenery, int left, int top) {
    if (kit_elapsed)
        kit_loading();
    else
        kit_start(period);
    scenery = new_scenery;
    view = kit_box_at(left, top, scenery->facts->view_width, scenery->facts->view_height);
    clip_box[0] = view.left;
    clip_box[1] = view.top;
    clip_box[2] = (short)(view.right - 1);
    clip_box[3] = (short)(view.bottom - 1);
    kit_scene_camera_x = 0;
    kit_scene_camera_y = 0;
    listed->end = listed->sprites;
    is_drawn = false;
    spare_time = 0;
    scenery->reset();
    scenery->place(left, top);
}

void kit_scene_rate(int hertz) {
    hertz = (int)kit_clamp(hertz, 1, KIT_TICKS_A_SECOND);
    period = (uint16_t)((KIT_TICKS_A_SECOND + hertz / 2) / hertz);
    kit_set_period(period);
}

// ---- The camera ----

void kit_scene_camera(int x, int y) {
    kit_scene_camera_x = (int)kit_clamp(x, 0, scenery->facts->last_camera_x);
    kit_scene_camera_y = (int)kit_clamp(y, 0, scenery->facts->last_camera_y);
}

static int32_t length_squared(int16_t x, int16_t y) {
    return kit_multiply(x, x) + kit_multiply(y, y);
}

void kit_scene_camera_toward(int x, int y) {
    const kit_map_facts *facts = scenery->facts;
    int16_t from_x = is_drawn ? shown_x : (int16_t)kit_scene_camera_x;
    int16_t from_y = is_drawn ? shown_y : (int16_t)kit_scene_camera_y;
    int16_t goal_x = (int16_t)kit_clamp(x, 0, facts->last_camera_x);
    int16_t goal_y = (int16_t)kit_clamp(y, 0, facts->last_camera_y);
    int32_t least = length_squared((int16_t)(goal_x - from_x), (int16_t)(goal_y - from_y));
    kit_scene_camera_x = from_x;
    kit_scene_camera_y = from_y;
    for (const struct kit_scroll *step = facts->scrolls; step != facts->scrolls + facts->scroll_count;
         step++) {
        uint16_t to_x = (uint16_t)(from_x + step->dx);
        uint16_t to_y = (uint16_t)(from_y + step->dy);
        if (to_x > facts->last_camera_x || to_y > facts->last_camera_y) // or below 0
            continue;
        int32_t distance = length_squared((int16_t)(goal_x - to_x), (int16_t)(goal_y - to_y));
        if (distance < least) {
            least = distance;
            kit_scene_camera_x = to_x;
            kit_scene_camera_y = to_y;
        }
    }
}

// ---- Sprites and cells ----

void kit_scene_place(const kit_scene_sprite *sprite, int frame, int x, int y) {
    x += view.left - kit_scene_camera_x;
    y += view.top - kit_scene_camera_y;
    int left = x - sprite->origin_x;
    int top = y - sprite->origin_y;
    if (left >= view.right || top >= view.bottom || left + sprite->width <= view.left ||
        top + sprite->height <= view.top || listed->end == listed->sprites + KIT_MOST_SPRITES)
        return;
    *listed->end++ = (placed_sprite){.sprite = sprite,
                                     .frame = (int16_t)frame,
                                     .x = (int16_t)x,
                                     .y = (int16_t)y,
                                     .box = kit_box_at(left, top, sprite->width, sprite->height)};
}

// The compiled routines take words.
static bool are_words(int column, int row, unsigned cell) {
    return ((unsigned)column | (unsigned)row | cell) <= INT16_MAX;
}

unsigned kit_scene_cell(int column, int row) {
    int cell = scenery->get_cell && are_words(column, row, 0) ? scenery->get_cell(column, row) : 0;
    return cell < 0 ? 0 : (unsigned)cell;
}

void kit_scene_set_cell(int column, int row, unsigned cell) {
    if (scenery->set_cell && are_words(column, row, cell))
        scenery->set_cell(column, row, (int)cell);
}

// ---- A picture ----

void kit_scene_restore(int x, int y, int width, int height) {
    scenery->restore(x, y, width, height);
}

// `next` is what has its place in the new list, if that will be drawn over the same view; or NULL.
static void take_off(const placed_sprite *old, const placed_sprite *next) {
    bool goes_on = next && next->sprite == old->sprite;
    if (goes_on && next->frame == old->frame && next->x == old->x && next->y == old->y)
        return;
    if (goes_on && old->sprite->uncover)
        old->sprite->uncover(old->x, old->y, old->frame, next->x - old->x, next->y - old->y, next->frame);
    else
        scenery->restore(old->box.left, old->box.top, old->sprite->width, old->sprite->height);
}

static int find_scroll(int dx, int dy) {
    const kit_map_facts *facts = scenery->facts;
    for (int i = 0; i < facts->scroll_count; i++)
        if (facts->scrolls[i].dx == dx && facts->scrolls[i].dy == dy)
            return i;
    return NO_SCROLL;
}

static void animate(void) {
    uint16_t elapsed = kit_elapsed < MOST_ELAPSED ? kit_elapsed : MOST_ELAPSED;
    uint32_t time = spare_time + (uint32_t)kit_multiply((int16_t)elapsed, MAP_TICKS_A_SECOND);
    int ticks = 0;
    for (; time >= KIT_TICKS_A_SECOND;
         time -= KIT_TICKS_A_SECOND) // quicker than dividing, as it is seldom long
        ticks++;
    spare_time = (uint16_t)time;
    scenery->animate(ticks);
}

static void update_scenery(void) {
    int dx = kit_scene_camera_x - shown_x;
    int dy = kit_scene_camera_y - shown_y;
    bool is_still = !dx && !dy;
    int scroll = is_still ? NO_SCROLL : find_scroll(dx, dy);
    shown_x = (int16_t)kit_scene_camera_x;
    shown_y = (int16_t)kit_scene_camera_y;
    if (is_drawn)
        animate();
    if (!is_drawn || (!is_still && scroll == NO_SCROLL)) {
        scenery->draw(shown_x, shown_y);
        is_drawn = true;
        return;
    }
    const placed_sprite *next = listed->sprites;
    for (const placed_sprite *old = shown->sprites; old != shown->end; old++, next++)
        take_off(old, is_still && next < listed->end ? next : NULL);
    scenery->scroll(scroll); // with none, it redraws the cells that have changed
}

static void draw_sprite(const placed_sprite *placed) {
    kit_box box = placed->box;
    if (box.left >= view.left && box.top >= view.top && box.right <= view.right && box.bottom <= view.bottom)
        placed->sprite->draw[placed->frame](placed->x, placed->y);
    else
        placed->sprite->clip[placed->frame](placed->x, placed->y, clip_box);
}

void kit_scene_show(void) {
    update_scenery();
    for (const placed_sprite *placed = listed->sprites; placed != listed->end; placed++)
        draw_sprite(placed);
    sprite_list *spare = shown;
    shown = listed;
    listed = spare;
    listed->end = listed->sprites;
    kit_frame();
}
