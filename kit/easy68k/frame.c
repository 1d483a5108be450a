// SPDX-License-Identifier: 0BSD
#include "easy68k/frame.h"

#include "easy68k/tasks.h"

// Each does nothing, but tells `blitsmith run` where the loop is.
#define MARK_PASS() __asm__ volatile("exg %d3,%d3")
#define MARK_LOADING() __asm__ volatile("exg %d5,%d5")
#define MARK_LATE() __asm__ volatile("exg %d6,%d6")

enum { DAY = 24 * 60 * KIT_TICKS_A_MINUTE, MOST_CATCHING_UP = 10 };
enum { SHOW = 94, DRAWING_MODE = 92, DOUBLE_BUFFERED = 17, READ_KEYS = 19 };

extern uint8_t kit_heap_start[], kit_heap_end[]; // link.ld
void kit_wait(int32_t since, int32_t ticks);     // wait.s

kit_keys kit_input;
uint16_t kit_elapsed;
kit_heap kit_memory;

static int32_t frame_began; // the time of day at which it was due to
static uint16_t frame_period;
static bool is_loading, drops_late_frames;

void kit_start(uint16_t period) {
    MARK_PASS();
    MARK_LOADING();
    is_loading = true;
    frame_period = kit_elapsed = period;
    kit_heap_init(&kit_memory, kit_heap_start,
                  (uint32_t)((uintptr_t)kit_heap_end - (uintptr_t)kit_heap_start));
    kit_tell(DRAWING_MODE, DOUBLE_BUFFERED);
}

void kit_set_period(uint16_t period) {
    frame_period = period;
}

void kit_drop_late_frames(void) {
    drops_late_frames = true;
}

// Counts all but the last of the periods that have gone by.
static void drop_frames(int32_t taken) {
    for (taken -= frame_period; taken >= frame_period; taken -= frame_period) {
        kit_elapsed += frame_period;
        frame_began += frame_period;
    }
    if (frame_began >= DAY)
        frame_began -= DAY;
}

static void keep_pace(void) {
    int32_t now = kit_time_of_day(), taken = now - frame_began;
    if (taken < 0)
        taken += DAY; // midnight has passed
    kit_elapsed = frame_period;
    if (is_loading) {
        frame_began = now;
    } else if (taken >= frame_period) {
        MARK_LATE();
        if (drops_late_frames && taken < KIT_TICKS_A_MINUTE) {
            drop_frames(taken);
        } else if (taken > frame_period + MOST_CATCHING_UP) {
            // More than a minute means that the clock was set, or the simulator paused.
            kit_elapsed = taken < KIT_TICKS_A_MINUTE ? (uint16_t)(taken + frame_period) : frame_period;
            frame_began = now;
        }
    }
    kit_wait(frame_began, frame_period);
    frame_began += frame_period;
    if (frame_began >= DAY)
        frame_began -= DAY;
}

static void show(void) {
    keep_pace();
    kit_tell(SHOW, 0);
    MARK_PASS();
}

void kit_frame(void) {
    show();
    is_loading = false;
    // Four key codes become four bytes, $FF for a key that is down. One bit of each is kept.
    uint32_t down =
        (kit_ask(READ_KEYS, 0x25262728) & 0x01020408) | (kit_ask(READ_KEYS, 0x200D1B50) & 0x10204080);
    down |= down >> 16;
    kit_keys_update(&kit_input, (uint8_t)(down | down >> 8));
}

void kit_loading(void) {
    if (is_loading)
        return;
    show();
    MARK_LOADING();
    is_loading = true;
}
