// SPDX-License-Identifier: 0BSD
#include "dirty.h"

static int32_t area(kit_box box) {
    return (int32_t)kit_box_width(box) * kit_box_height(box);
}

void kit_dirty_join(kit_dirty *dirty, kit_box box) {
    box = kit_box_common(box, dirty->screen);
    if (kit_box_is_empty(box))
        return;
    for (kit_box *other = dirty->boxes, *end = other + dirty->count; other != end; other++)
        if (kit_boxes_overlap(box, *other) && area(kit_box_around(box, *other)) <= area(box) + area(*other)) {
            *other = kit_box_around(box, *other);
            return;
        }
    kit_dirty_add(dirty, box);
}

bool kit_dirty_touches(const kit_dirty *dirty, kit_box box) {
    for (const kit_box *other = dirty->boxes, *end = other + dirty->count; other != end; other++)
        if (kit_boxes_overlap(box, *other))
            return true;
    return false;
}
