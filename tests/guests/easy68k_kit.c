// The 68000's side of test_kit.c. It reads the number of a job, and prints 0 or the line that failed.
#include "kit_checks.h"

#include "easy68k/cutout.h"
#include "easy68k/display.h"
#include "easy68k/frame.h"
#include "games/lander/flight.h"
#include "random.h"

#include <stddef.h>

enum { PRINT_NUMBER = 3, READ_NUMBER = 4 };

void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int value, size_t size);
int memcmp(const void *first, const void *second, size_t size);

static kit_random dice;
static kit_picture picture;

static int16_t ask(void) {
    return (int16_t)kit_ask(READ_NUMBER, 0);
}

static uint32_t any_size(void) {
    uint32_t high = kit_random_next(&dice);
    return (high << 16 | kit_random_next(&dice)) >> kit_random_below(&dice, 32);
}

static int check_portable_kit(void) {
    return check_kit(1, 1000);
}

static int check_runtime(void) {
    for (int round = 0; round < 3000; round++) {
        uint32_t a = any_size(), b = any_size() | 1u << (round & 3), product = 0;
        for (uint32_t bits = b, addend = a; bits; bits >>= 1, addend += addend)
            product += bits & 1 ? addend : 0;
        CHECK(a * b == product && a % b < b && a / b * b + a % b == a && a / b <= a);
        int32_t c = (int32_t)(a >> 1), d = (int32_t)(b >> 1 | 1);
        volatile int32_t minus_c = -c, minus_d = -d;
        CHECK(c / d == (int32_t)((a >> 1) / (b >> 1 | 1)) && c % d == c - c / d * d);
        CHECK(minus_c / d == -(c / d) && minus_c / minus_d == c / d && minus_c % d == -(c % d) &&
              c % minus_d == c % d);
    }
    enum { SIZE = 70001 }; // more than one DBRA counts
    uint8_t *bytes = (uint8_t *)kit_allocate(&kit_memory, SIZE + 8) + 1;
    for (size_t size = 0; size < 140; size++) {
        uint8_t *start = bytes + (size & 1);
        start[-1] = start[size / 2] = 0;
        memset(start, (int)(0x100 + 1 + size), size / 2);
        for (size_t i = 0; i < size / 2; i++)
            CHECK(start[i] == 1 + size);
        CHECK(!start[-1] && !start[size / 2]);
    }
    CHECK(memset(bytes, 7, SIZE + 3) == bytes && memset(bytes, 9, (0)) && memset(bytes + 1, 5, SIZE));
    bytes[2] = 6;
    CHECK(bytes[0] == 7 && bytes[SIZE] == 5 && bytes[SIZE + 1] == 7);
    CHECK(memmove(bytes + 1, bytes, SIZE + 1) == bytes + 1 && bytes[1] == 7 && bytes[3] == 6 &&
          bytes[SIZE + 1] == 5);
    CHECK(memmove(bytes, bytes + 3, SIZE) == bytes && bytes[0] == 6 && bytes[SIZE - 1] == 7);
    CHECK(memcmp(bytes, bytes + 1, 1) > 0 && memcmp(bytes + 1, bytes, 9) < 0 &&
          memcmp(bytes + 1, bytes + 2, 99) == 0);
    return 0;
}

// Sums for which gcc likes LEA and PEA, with results that need all 32 bits.
static volatile int32_t kept;

__attribute__((noinline)) static void keep(int32_t value) {
    kept = kept + value;
}

static int check_address_arithmetic(void) {
    volatile int32_t source = -100000;
    register int32_t a KIT_IN(a2) = source, b KIT_IN(a3) = source;
    __asm__("" : "+r"(a), "+r"(b));
    keep(-48);
    keep(a + 1000);
    keep(a + b + 4);
    keep(a + b);
    CHECK(kept == -48 - 99000 - 199996 - 200000);
    return 0;
}

static int open_picture(void) {
    const char *problem = kit_open_picture(&picture, "test.bmp");
    if (problem)
        kit_print(problem);
    return problem ? 1 : 0;
}

// Draws test.bmp as tiles at 8, 8 and, less a border of one pixel, as a cutout at 328, 8.
static int draw_picture(void) {
    int16_t scale = ask();
    if (open_picture())
        return !kit_heap_is_whole(&kit_memory);
    kit_box whole = kit_box_at(0, 0, picture.bmp.width, picture.bmp.height);
    kit_tiles *tiles = kit_cut_tiles(&picture, whole, scale, 8, 8);
    kit_cutout *cutout = kit_cut(&picture, kit_box_at(1, 1, whole.right - 2, whole.bottom - 2), scale);
    CHECK(tiles && cutout && !kit_cut(&picture, kit_box_moved(whole, 1, 0), 1));
    kit_fill(kit_box_at(0, 0, KIT_WIDTH, KIT_HEIGHT), KIT_RGB(0x123456));
    kit_draw_tiles(tiles, &tiles->place);
    kit_draw_cutout(cutout, 328, 8);
    for (int round = 0; round < 30; round++) {
        int16_t x = kit_random_between(&dice, 4, tiles->place.right),
                y = kit_random_between(&dice, 4, tiles->place.bottom);
        kit_box box = kit_box_at(x, y, 7, 5), solid = {INT16_MAX, INT16_MAX, 0, 0};
        for (y = box.top; y < box.bottom; y++)
            for (x = box.left; x < box.right; x++) {
                kit_box pixel = kit_box_at(x, y, 1, 1);
                kit_colour colour =
                    kit_boxes_overlap(pixel, tiles->place)
                        ? kit_picture_colour(&picture, (int16_t)((x - 8) / scale), (int16_t)((y - 8) / scale))
                        : KIT_CLEAR;
                CHECK(y != box.top || kit_tiles_colour(tiles, x, y) == colour);
                solid = colour == KIT_CLEAR ? solid : kit_box_around(solid, pixel);
            }
        CHECK(kit_find_solid(tiles, &box) ? memcmp(&box, &solid, sizeof box) == 0 : solid.right == 0);
    }
    kit_close_picture(&picture);
    CHECK(kit_free(&kit_memory, tiles) == KIT_HEAP_OK && kit_free(&kit_memory, cutout) == KIT_HEAP_OK &&
          kit_heap_is_whole(&kit_memory));
    return 0;
}

// The upper display comes to the value through many others, and the lower is drawn afresh.
static int draw_displays(void) {
    static kit_display upper = {20, 20, 3, 24, 5, KIT_RGB(0xFFFFFF), KIT_RGB(0x404040)};
    static kit_display lower = {20, 260, 3, 24, 5, KIT_RGB(0xFFFFFF), KIT_RGB(0x404040)};
    uint16_t value = (uint16_t)ask();
    kit_fill(kit_box_at(0, 0, KIT_WIDTH, KIT_HEIGHT), 0);
    kit_display_draw(&upper, 888);
    for (int round = 0; round < 50; round++)
        kit_display_show(&upper, (uint16_t)(kit_random_next(&dice) >> kit_random_between(&dice, 5, 15)));
    kit_display_show(&upper, value);
    kit_display_draw(&lower, value);
    return 0;
}

// test.bmp has the outline of a box, one pixel thick, from 100, 100 to 500, 400. The craft starts inside.
static int check_any_speed(void) {
    CHECK(!open_picture());
    kit_tiles *ground = kit_cut_tiles(&picture, kit_box_at(0, 0, KIT_WIDTH, KIT_HEIGHT), 1, 0, 0);
    for (int round = 0; round < 400; round++) {
        craft_state craft = {kit_fix16_of(kit_random_between(&dice, 101, 460)),
                             kit_fix16_of(kit_random_between(&dice, 101, 366)),
                             0,
                             0,
                             0,
                             0};
        craft.dx = (int32_t)(any_size() >> 3) * (round & 1 ? 1 : -1);
        craft.dy = (int32_t)(any_size() >> 3) * (round & 2 ? 1 : -1);
        flight_outcome outcome = FLYING;
        while (outcome == FLYING)
            outcome = fly(&craft, ground, 0);
        int16_t x = kit_fix16_whole(craft.x), y = kit_fix16_whole(craft.y);
        CHECK(outcome != LOST && x >= 101 && x + CRAFT_WIDTH <= 500 && y >= 101 && y + CRAFT_HEIGHT <= 400);
        CHECK(x == 101 || x + CRAFT_WIDTH == 500 || y == 101 || y + CRAFT_HEIGHT == 400);
    }
    return 0;
}

static int check_pacer(void) {
    kit_frame();
    int32_t began = kit_time_of_day(), counted = 0;
    for (int frame = 0; frame < 100; frame++) {
        if (frame == 20 || frame == 60)
            kit_tell(23, frame == 20 ? 7 : 50); // a delay to catch up with, and one to skip
        kit_frame();
        counted += kit_elapsed;
        CHECK(frame == 60 ? kit_elapsed > 50 : kit_elapsed == 2);
    }
    CHECK((kit_time_of_day() - began + 8640000) % 8640000 == counted);
    return 0;
}

int main(void) {
    static int (*const jobs[])(void) = {check_portable_kit, check_runtime, check_address_arithmetic,
                                        draw_picture,       draw_displays, check_any_speed,
                                        check_pacer};
    kit_start(2);
    kit_random_seed(&dice, 1);
    int line = jobs[ask()]();
    kit_frame();
    kit_tell(92, 2); // so that what is printed leaves the picture alone
    kit_print("result ");
    kit_tell(PRINT_NUMBER, (uint32_t)line);
    return 0;
}
