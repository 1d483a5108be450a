// The parts of the screen that sprites have covered, and that the background must be put back in.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "box.h"

typedef struct {
    kit_box screen;
    kit_box *boxes;
    uint16_t capacity, count;
} kit_dirty;

// For `static kit_box boxes[8]; static kit_dirty dirty = KIT_DIRTY(boxes, 640, 480);`
#define KIT_DIRTY(array, width, height)                                                                      \
    { {0, 0, width, height}, array, sizeof(array) / sizeof(kit_box), 0 }

// Notes the part of the box that is on the screen. If the list is full, its last box grows to hold it.
static inline void kit_dirty_add(kit_dirty *dirty, kit_box box) {
    box = kit_box_common(box, dirty->screen);
    if (kit_box_is_empty(box))
        return;
    if (dirty->count == dirty->capacity)
        box = kit_box_around(box, dirty->boxes[--dirty->count]);
    dirty->boxes[dirty->count++] = box;
}

// Calls `restore`, such as a compiled backdrop's, for each box, and empties the list.
static inline void kit_dirty_restore(kit_dirty *dirty, void (*restore)(int x, int y, int width, int height)) {
    for (const kit_box *box = dirty->boxes, *end = box + dirty->count; box != end; box++)
        restore(box->left, box->top, box->right - box->left, box->bottom - box->top);
    dirty->count = 0;
}
