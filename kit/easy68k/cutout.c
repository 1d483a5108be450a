// The routine takes x in D3 and y in D4. It goes from shape to shape by adding to those of D1 to D4 that
// differ, so it does not matter where it began.
// SPDX-License-Identifier: 0BSD
#include "easy68k/cutout.h"

#include "easy68k/frame.h"
#include "easy68k/shapes.h"

#include <stddef.h>

enum { ADDI_W = 0x0640, MOVEQ_D0 = 0x7000, MOVE_L_D1 = 0x223C, MOVE_W_D3_D1 = 0x3203, MOVE_W_D4_D2 = 0x3404 };
enum { TRAP_15 = 0x4E4F, RTS = 0x4E75, SET_PEN = 80, SET_FILL = 81 };
enum { LOOKING_AHEAD = 12 }; // shapes searched for the cheapest to draw next
enum { MOST_GROWTH = 3 };    // from a list's bytes to its routine's

typedef struct {
    uint16_t *next;
    kit_box held; // in D1 to D4, less x and y
} routine;

static void add(routine *code, int data_register, int amount) {
    if (!amount)
        return;
    *code->next++ = (uint16_t)(ADDI_W | data_register);
    *code->next++ = (uint16_t)amount;
}

static void set_colour(routine *code, const kit_shapes *part) {
    const uint16_t words[] = {MOVE_L_D1,
                              (uint16_t)(part->colour >> 16),
                              (uint16_t)part->colour,
                              MOVEQ_D0 | SET_PEN,
                              TRAP_15,
                              MOVEQ_D0 | SET_FILL,
                              TRAP_15,
                              MOVEQ_D0 | part->task,
                              MOVE_W_D3_D1};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        *code->next++ = words[i];
    code->held.left = code->held.right;
}

static int changes(const kit_box *a, const kit_box *b) {
    return (a->left != b->left) + (a->top != b->top) + (a->right != b->right) + (a->bottom != b->bottom);
}

// Shapes of one colour may be drawn in any order.
static void draw_part(routine *code, kit_shapes *part) {
    set_colour(code, part);
    for (kit_box *first = part->corners, *last = first + part->last; first <= last; first++) {
        kit_box *best = first;
        for (kit_box *other = first + 1; other <= last && other < first + LOOKING_AHEAD; other++)
            if (changes(other, &code->held) < changes(best, &code->held))
                best = other;
        kit_box wanted = *best;
        *best = *first;
        if (part->task == KIT_POINTS) {
            wanted.right = code->held.right;
            wanted.bottom = code->held.bottom;
        }
        add(code, 1, wanted.left - code->held.left);
        add(code, 2, wanted.top - code->held.top);
        add(code, 3, wanted.right - code->held.right);
        add(code, 4, wanted.bottom - code->held.bottom);
        *code->next++ = TRAP_15;
        code->held = wanted;
    }
}

static kit_cutout *compile(kit_shapes *part, uint32_t list_size) {
    uint16_t *start = kit_allocate(&kit_memory, MOST_GROWTH * list_size);
    if (!start)
        return NULL;
    routine code = {start, {0, 0, 0, 0}};
    *code.next++ = MOVE_W_D4_D2;
    for (; part->colour != KIT_CLEAR; part = kit_next_colour(part))
        draw_part(&code, part);
    *code.next++ = RTS;
    kit_shrink(&kit_memory, start, (uint32_t)(code.next - start) * sizeof *start);
    return (kit_cutout *)start;
}

kit_cutout *kit_cut(const kit_picture *picture, kit_box region, int16_t scale) {
    int16_t width = kit_box_width(region), height = kit_box_height(region);
    if (kit_box_is_empty(region) || width > KIT_LONGEST_CUT || height > KIT_LONGEST_CUT || region.left < 0 ||
        region.top < 0 || region.right > picture->bmp.width || region.bottom > picture->bmp.height)
        return NULL;
    void *scratch = kit_allocate(&kit_memory, kit_scratch_size(width, height));
    uint32_t room = kit_heap_largest(&kit_memory);
    uint8_t *list = scratch ? kit_allocate(&kit_memory, room) : NULL;
    kit_cutout *cutout = NULL;
    if (list) {
        kit_cutter cutter = {
            picture, scale,      (int16_t)(-region.left * scale), (int16_t)(-region.top * scale), scratch,
            list,    list + room};
        kit_shapes *shapes = kit_cut_next(&cutter, region);
        uint32_t size = (uint32_t)(cutter.next - list);
        if (shapes && kit_shrink(&kit_memory, list, size) == KIT_HEAP_OK)
            cutout = compile(shapes, size);
    }
    kit_free(&kit_memory, list);
    kit_free(&kit_memory, scratch);
    return cutout;
}
