// SPDX-License-Identifier: 0BSD
#include "frame.h"

enum { MARK_PASS = 3, MARK_PICTURE, MARK_LOADING, ALL_KEYS = 0x3FF, PAGE_HALFWORDS = 0x5000 };

kit_keys kit_input;
volatile uint32_t kit_blankings;

void kit_wait_vblank(void) {
#ifndef KIT_UNSYNCHRONISED // define it to see what tearing is
    kit_sleep();
#endif
    kit_mark = MARK_PASS;
    kit_keys_update(&kit_input, (uint16_t)(~kit_keys_up & ALL_KEYS));
}

void kit_picture_finished(void) {
    kit_mark = MARK_PICTURE;
}

void kit_loading(void) {
    kit_mark = MARK_LOADING;
}

void *kit_flip(void) {
    kit_wait_vblank();
    uint16_t page = ~kit_display.control & KIT_SECOND_PAGE;
    kit_display.control = KIT_MODE_4 | page;
    kit_picture_finished();
    return kit_video_memory + (page ? 0 : PAGE_HALFWORDS);
}
