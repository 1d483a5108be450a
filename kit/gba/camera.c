// The camera only notes where the game wants it. Each picture then takes the cheapest way there: nothing, a
// refresh, a compiled scroll, or a whole new view.
// SPDX-License-Identifier: 0BSD
#include "frame.h"
#include "view.h"

enum { MARK_RATE = 0x10, NO_SCROLL = -1 };

static bool cells_changed;
static uint32_t blankings_a_picture = 1, shown_at;

void kit_scene_begin(const kit_scenery *scenery, int left, int top) {
    const kit_map_state *state = scenery->state;
    if (state) {
        scenery->place(left, top); // which may round it
        kit_new_view(kit_box_at(state->view_x, top, state->view_width, state->view_height), scenery);
        scenery->reset();
    } else {
        kit_new_view(kit_box_at(left, top, scenery->width, scenery->height), 0);
        scenery->draw(left + scenery->origin_x, top + scenery->origin_y);
    }
}

void kit_scene_rate(int hertz) {
    blankings_a_picture = hertz > 30 ? 1 : 2;
    kit_mark = (uint8_t)(MARK_RATE + blankings_a_picture);
}

// ---- The camera ----

static int held_within(int value, int last) {
    return value < 0 ? 0 : value > last ? last : value;
}

void kit_scene_camera(int x, int y) {
    if (!kit_view_map)
        return;
    kit_scene_camera_x = held_within(x, kit_view_map->state->last_camera_x) & -kit_view_map->state->alignment;
    kit_scene_camera_y = held_within(y, kit_view_map->state->last_camera_y);
}

static uint32_t distance_squared(int dx, int dy) {
    return (uint32_t)(dx * dx) + (uint32_t)(dy * dy);
}

void kit_scene_camera_toward(int x, int y) {
    if (!kit_view_map)
        return;
    const kit_map_state *state = kit_view_map->state;
    int from_x = kit_view_is_new ? kit_scene_camera_x : state->camera_x;
    int from_y = kit_view_is_new ? kit_scene_camera_y : state->camera_y;
    x = held_within(x, state->last_camera_x);
    y = held_within(y, state->last_camera_y);
    kit_scene_camera_x = from_x;
    kit_scene_camera_y = from_y;
    uint32_t least = distance_squared(x - from_x, y - from_y);
    for (int i = 0; i < state->scroll_count; i++) {
        int to_x = from_x + state->scrolls[i].dx, to_y = from_y + state->scrolls[i].dy;
        bool on_map = to_x >= 0 && to_x <= state->last_camera_x && to_y >= 0 && to_y <= state->last_camera_y;
        uint32_t distance = distance_squared(x - to_x, y - to_y);
        if (on_map && distance < least) {
            least = distance;
            kit_scene_camera_x = to_x;
            kit_scene_camera_y = to_y;
        }
    }
}

// ---- Cells ----

unsigned kit_scene_cell(int column, int row) {
    int cell = kit_view_map ? kit_view_map->get_cell(column, row) : 0;
    return cell < 0 ? 0 : (unsigned)cell;
}

void kit_scene_set_cell(int column, int row, unsigned cell) {
    if (kit_view_map)
        kit_view_map->set_cell(column, row, (int)cell);
    cells_changed = true;
}

// ---- Pictures ----

static int scroll_by(int dx, int dy) {
    for (int i = 0; i < kit_view_map->state->scroll_count; i++)
        if (kit_view_map->state->scrolls[i].dx == dx && kit_view_map->state->scrolls[i].dy == dy)
            return i;
    return NO_SCROLL;
}

static void begin_update(void) {
    int dx = kit_scene_camera_x - kit_view_map->state->camera_x,
        dy = kit_scene_camera_y - kit_view_map->state->camera_y;
    int scroll = scroll_by(dx, dy);
    if (!kit_view_is_new && kit_view_map->animate((int)blankings_a_picture))
        cells_changed = true;
    if (kit_view_is_new || (scroll == NO_SCROLL && (dx || dy)))
        kit_view_map->draw_begin(kit_scene_camera_x, kit_scene_camera_y);
    else if (scroll != NO_SCROLL || cells_changed)
        kit_view_map->scroll_begin(scroll);
    else
        return;
    kit_map_update_begun();
    cells_changed = false;
}

void kit_scene_show(void) {
    if (kit_view_map)
        begin_update();
    while (kit_blankings - shown_at < blankings_a_picture - 1) // kit_frame waits for the last
        kit_sleep();
    kit_frame();
    shown_at = kit_blankings;
}
