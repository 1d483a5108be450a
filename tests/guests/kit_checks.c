#include "kit_checks.h"

#include "beat.h"
#include "dirty.h"
#include "heap.h"
#include "keys.h"
#include "pool.h"
#include "random.h"
#include "state.h"
#include "text.h"

static kit_random dice;
static int rounds;

static int below(int limit) {
    return kit_random_below(&dice, (uint16_t)limit);
}

static bool same_text(const char *a, const char *b) {
    while (*a && *a == *b)
        a++, b++;
    return *a == *b;
}

// By shifting and adding in 64 bits.
static int32_t slow_product(int32_t a, int32_t b) {
    uint64_t sum = 0, addend = (uint64_t)(int64_t)a, bits = (uint64_t)(int64_t)b;
    for (; bits; bits >>= 1, addend += addend)
        sum += bits & 1 ? addend : 0;
    return (int32_t)(sum >> 16);
}

static int32_t any_size(void) {
    uint32_t high = kit_random_next(&dice);
    int32_t value = (int32_t)(high << 16 | kit_random_next(&dice));
    return value >> below(32);
}

static int check_fixed_point(void) {
    CHECK(KIT_FIX8(-1.5) == -384 && KIT_FIX16(0.25) == 16384 && kit_fix16_whole(KIT_FIX16(-0.25)) == -1);
    CHECK(kit_fix8_times(KIT_FIX8(-2.5), KIT_FIX8(3)) == KIT_FIX8(-7.5) &&
          kit_fix8_widen(KIT_FIX8(-1.5)) == KIT_FIX16(-1.5));
    for (int round = 0; round < rounds; round++) {
        int32_t a = any_size(), b = any_size();
        CHECK(kit_fix16_times(a, b) == slow_product(a, b));
    }
    CHECK(kit_sine(0) == 0 && kit_sine(64) == 256 && kit_sine(192) == -256 && kit_sine(32) == 181);
    for (int angle = 0; angle < 256; angle++) {
        int32_t sine = kit_sine((uint8_t)angle), cosine = kit_cosine((uint8_t)angle);
        CHECK(kit_abs(sine * sine + cosine * cosine - 65536) < 400);
        CHECK(kit_abs((kit_sine((uint8_t)(angle + 8)) - kit_sine((uint8_t)(angle - 8))) * 256 -
                      cosine * 100) < 400);
    }
    return 0;
}

static int check_random_numbers(void) {
    int counts[6] = {0};
    for (uint32_t seed = 0; seed < 1200;
         seed++) { // even the first number of neighbouring seeds is spread out
        kit_random random;
        kit_random_seed(&random, seed);
        int16_t number = kit_random_between(&random, -2, 3);
        CHECK(number >= -2 && number <= 3);
        counts[number + 2]++;
    }
    for (int i = 0; i < 6; i++)
        CHECK(counts[i] > 160 && counts[i] < 240);
    return 0;
}

enum { GRID = 12 };
static bool covered[GRID][GRID], strayed;

static bool holds(kit_box box, int x, int y) {
    return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

static kit_box any_box(void) {
    int x = below(GRID + 4) - 4, y = below(GRID + 4) - 4, width = 1 + below(6);
    return kit_box_at(x, y, width, 1 + below(6));
}

static void uncover(int x, int y, int width, int height) {
    strayed |= x < 0 || y < 0 || width < 1 || height < 1 || x + width > GRID || y + height > GRID;
    for (int i = 0; i < width * height && !strayed; i++)
        covered[y + i / width][x + i % width] = false;
}

static int check_boxes_and_dirt(void) {
    kit_box list[3];
    kit_dirty dirty = KIT_DIRTY(list, GRID, GRID);
    for (int round = 0; round < rounds / 20; round++) {
        kit_box a = any_box(), b = any_box();
        bool shared = false;
        for (int y = a.top; y < a.bottom; y++)
            for (int x = a.left; x < a.right; x++) {
                shared |= holds(b, x, y);
                CHECK(holds(kit_box_common(a, b), x, y) == holds(b, x, y) &&
                      holds(kit_box_around(a, b), x, y));
                if (holds(dirty.screen, x, y))
                    covered[y][x] = true;
            }
        CHECK(kit_boxes_overlap(a, b) == shared);
        kit_dirty_add(&dirty, a);
        if (below(5))
            continue;
        kit_dirty_restore(&dirty, uncover);
        CHECK(!strayed && !dirty.count);
        for (int i = 0; i < GRID * GRID; i++)
            CHECK(!covered[i / GRID][i % GRID]);
    }
    kit_dirty_restore(&dirty, uncover);
    return 0;
}

static int check_pool(void) {
    enum { CAPACITY = 5 };
    KIT_POOL(int, CAPACITY) pool = {0};
    _Alignas(2) bool taken[CAPACITY] = {false};
    int count = 0;
    for (int round = 0; round < rounds / 4; round++) {
        int *item = KIT_TAKE(pool), visited = 0;
        CHECK(item ? !taken[item - pool.items] : count == CAPACITY);
        if (item) {
            taken[item - pool.items] = true;
            *item = round;
            count++;
        }
        int before = count;
        KIT_EACH(int, each, pool) {
            CHECK(taken[each - pool.items] && *each == round);
            ++*each;
            visited++;
            if (below(5))
                continue;
            KIT_GIVE(pool, each);
            KIT_GIVE(pool, each);
            taken[each - pool.items] = false;
            count--;
        }
        CHECK(visited == before && pool.count == count);
    }
    return 0;
}

// Capitals for entering, small letters for leaving, digits for updates.
static char diary[16], *diary_end;
static const kit_state *outer_wish, *inner_wish;

#define NOTE(name, letter)                                                                                   \
    static void name(void) {                                                                                 \
        *diary_end++ = letter;                                                                               \
    }
NOTE(enter_outer, 'O')
NOTE(leave_outer, 'o')
NOTE(enter_first, 'F')
NOTE(leave_first, 'f')
NOTE(enter_second, 'S')

static const kit_state *update_outer(void) {
    *diary_end++ = '1';
    return outer_wish;
}

static const kit_state *update_first(void) {
    *diary_end++ = '2';
    return inner_wish;
}

static bool happened(const char *expected) {
    *diary_end = 0;
    diary_end = diary;
    return same_text(diary, expected);
}

static int check_states(void) {
    static const kit_state outer = {NULL, enter_outer, update_outer, leave_outer}, apart = {0};
    static const kit_state first = {&outer, enter_first, update_first, leave_first},
                           second = {&outer, enter_second, NULL, NULL};
    kit_machine machine = {0};
    diary_end = diary;
    outer_wish = inner_wish = NULL;
    kit_go(&machine, &first);
    kit_update(&machine);
    CHECK(happened("OF12") && machine.age == 1 && kit_is_in(&machine, &outer) &&
          !kit_is_in(&machine, &second));
    inner_wish = &first;
    kit_update(&machine);
    CHECK(happened("12fF") && machine.age == 0);
    inner_wish = &second;
    kit_update(&machine);
    CHECK(happened("12fS") && kit_is_in(&machine, &second));
    kit_go(&machine, &first);
    outer_wish = &apart;
    kit_update(&machine);
    CHECK(happened("F1fo") && !kit_is_in(&machine, &outer));
    kit_go(&machine, NULL);
    CHECK(machine.depth == 0);
    return 0;
}

static int check_keys_beats_and_text(void) {
    kit_keys keys = {0};
    kit_keys_update(&keys, 3);
    kit_keys_update(&keys, 6);
    CHECK(keys.held == 6 && keys.pressed == 4 && keys.released == 1);

    uint16_t tempo = (uint16_t)(60 + below(140));
    kit_beat beat = kit_beat_start(tempo, 6000);
    for (uint32_t time = 0; time < 60000;) { // ten minutes
        uint16_t ticks = (uint16_t)below(90), before = beat.count;
        bool fell = kit_beat_advance(&beat, ticks);
        time += ticks;
        CHECK(beat.count == time * tempo / 6000 && fell == (beat.count != before));
    }
    char digits[KIT_DIGITS_SIZE];
    CHECK(same_text(kit_decimal(0, digits), "0") && same_text(kit_decimal(65535, digits), "65535"));
    CHECK(kit_text_length(kit_decimal(407, digits)) == 3);
    return 0;
}

// The heap's model is a map of its 8-byte grains, and first fit is a search of the map.
enum { GRAINS = 96, BLOCKS = 10 };
static uint8_t memory[8 * GRAINS + 8];
static bool grain_used[GRAINS];

static int grains_for(int size) {
    return 1 + (size + !size + 7) / 8;
}

static int first_fit(int grains) {
    for (int end = 0, run = 0; end < GRAINS; end++)
        if ((run = grain_used[end] ? 0 : run + 1) == grains)
            return end + 1 - grains;
    return -1;
}

static void map(const kit_heap *heap, const uint8_t *block, int size, bool used) {
    for (int i = 0; i < grains_for(size); i++)
        grain_used[(block - heap->start) / 8 - 1 + i] = used;
}

static int check_heap_against_its_model(void) {
    kit_heap heap;
    kit_heap_init(&heap, memory + ((uintptr_t)memory % 2 == 0), 8 * GRAINS + 7); // at an odd address
    CHECK(heap.end - heap.start == 8 * GRAINS && (uintptr_t)heap.start % 8 == 0);
    uint8_t *blocks[BLOCKS] = {0};
    int sizes[BLOCKS], refusals = 0;
    for (int round = 0; round < rounds + BLOCKS; round++) {
        int i = round < rounds ? below(BLOCKS) : round - rounds, size = below(200);
        if (blocks[i]) {
            for (int at = 0; at < sizes[i]; at++)
                CHECK(blocks[i][at] == i);
            map(&heap, blocks[i], sizes[i], false);
        }
        if (blocks[i] && size < sizes[i] / 2 && round < rounds) {
            CHECK(kit_shrink(&heap, blocks[i], (uint32_t)size) == KIT_HEAP_OK);
            map(&heap, blocks[i], sizes[i] = size, true);
        } else if (blocks[i]) {
            CHECK(kit_free(&heap, blocks[i] + 2) == KIT_HEAP_NOT_A_BLOCK &&
                  kit_free(&heap, blocks[i]) == KIT_HEAP_OK);
            CHECK(kit_free(&heap, blocks[i]) == KIT_HEAP_DOUBLE_FREE);
            blocks[i] = NULL;
        } else if (round < rounds) {
            int place = first_fit(grains_for(size));
            blocks[i] = kit_allocate(&heap, (uint32_t)size);
            CHECK(place < 0 ? !blocks[i] && heap.status == KIT_HEAP_EXHAUSTED
                            : blocks[i] == heap.start + 8 * place + 8);
            refusals += place < 0;
            if (!blocks[i])
                continue;
            map(&heap, blocks[i], sizes[i] = size, true);
            for (int at = 0; at < size; at++)
                blocks[i][at] = (uint8_t)i;
            CHECK(first_fit((int)kit_heap_largest(&heap) / 8 + 2) < 0 && !kit_heap_is_whole(&heap));
        }
    }
    CHECK(refusals > 0 && kit_heap_is_whole(&heap) && kit_heap_largest(&heap) == 8 * GRAINS - 8);
    return 0;
}

static int check_heap_misuse(void) {
    kit_heap heap;
    kit_heap_init(&heap, memory, 3);
    CHECK(!kit_allocate(&heap, 1) && heap.status == KIT_HEAP_EXHAUSTED);
    kit_heap_init(&heap, memory, sizeof memory);
    CHECK(!kit_allocate(&heap, UINT32_MAX) && kit_free(&heap, NULL) == KIT_HEAP_OK &&
          kit_free(&heap, &heap) == KIT_HEAP_NOT_A_BLOCK);
    uint8_t *first = kit_allocate(&heap, 8), *second = kit_allocate(&heap, 8);
    for (int at = 0; at < 16; at++) // too far
        first[at] = 0;
    CHECK(kit_free(&heap, second) == KIT_HEAP_DAMAGED && !kit_allocate(&heap, 8) &&
          heap.status == KIT_HEAP_DAMAGED);
    return 0;
}

int check_kit(uint32_t seed, int round_count) {
    static int (*const checks[])(void) = {
        check_fixed_point, check_random_numbers,      check_boxes_and_dirt,         check_pool,
        check_states,      check_keys_beats_and_text, check_heap_against_its_model, check_heap_misuse};
    kit_random_seed(&dice, seed);
    rounds = round_count;
    int line = 0;
    for (size_t i = 0; i < sizeof checks / sizeof *checks && !line; i++)
        line = checks[i]();
    return line;
}
