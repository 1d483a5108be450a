// A fixed number of objects that are taken and given back. An object never moves, and a loop visits only
// those that are in use.
// SPDX-License-Identifier: 0BSD
#pragma once

#include <stddef.h>
#include <stdint.h>

// NOLINTBEGIN(bugprone-macro-parentheses): `type` and `item` are declared, not evaluated

// All zeros is an empty pool. `order` lists the `count` objects in use, then those that were given back.
#define KIT_POOL(type, capacity)                                                                             \
    struct {                                                                                                 \
        type items[capacity];                                                                                \
        type *order[capacity];                                                                               \
        uint16_t count;                                                                                      \
    }

// An object with whatever it last held, or NULL if all are in use.
#define KIT_TAKE(pool)                                                                                       \
    ((pool).count == sizeof(pool).items / sizeof(pool).items[0] ? NULL                                       \
     : (pool).order[(pool).count]                                                                            \
         ? (pool).order[(pool).count++]                                                                      \
         : ((pool).order[(pool).count] = &(pool).items[(pool).count], (pool).order[(pool).count++]))

// Does nothing if the object is not in use.
#define KIT_GIVE(pool, item)                                                                                 \
    do {                                                                                                     \
        void *kit_given = (item);                                                                            \
        for (uint16_t kit_place = (pool).count; kit_place-- > 0;)                                            \
            if ((pool).order[kit_place] == kit_given) {                                                      \
                (pool).order[kit_place] = (pool).order[--(pool).count];                                      \
                (pool).order[(pool).count] = kit_given;                                                      \
                break;                                                                                       \
            }                                                                                                \
    } while (0)

#define KIT_GIVE_ALL(pool) ((void)((pool).count = 0))

// The loop's body may give back `item`, and may take others, which this loop will not visit.
#define KIT_EACH(type, item, pool)                                                                           \
    for (type * item, *const *item##_place = (type *const *)(pool).order + (pool).count;                     \
         item##_place != (type *const *)(pool).order && (item = *--item##_place, 1);)

// NOLINTEND(bugprone-macro-parentheses)
