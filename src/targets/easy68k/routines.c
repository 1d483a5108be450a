// Lists the routines that the options ask for, and finds those that can share their code.
#include "targets/routines.h"
#include "base/text.h"
#include "targets/easy68k/build.h"

// EASy68K reads 32 characters of a label, and the longest endings differ within 12.
enum { LONGEST_NAME = 21, MOST_CELLS = 2 << 20 };

static void shorten_names(easy_build *build, bs_diagnostics *diagnostics) {
    BS_EACH(bs_sprite, sprite, build->art.sprites) {
        if (strlen(sprite->name) <= LONGEST_NAME)
            continue;
        char *name = bs_format("%.*s", LONGEST_NAME, sprite->name);
        BS_EACH(const bs_sprite, other, build->art.sprites)
            if (bs_equal_ignoring_case(other->name, name)) {
                free(name);
                name = bs_format("%.*s_no%td", LONGEST_NAME - 7, sprite->name,
                                 sprite - build->art.sprites.at + 1);
            }
        bs_warn(diagnostics, "%s: its name is too long for EASy68K's labels, so they begin with %s.",
                sprite->source, name);
        free(sprite->name);
        sprite->name = name;
    }
}

static uint64_t hash_of(const void *routines, size_t number) {
    return bs_easy_hash_grid(&((const easy_routine *)routines)[number].grid);
}

static bool is_same(const void *routines, size_t first, size_t second) {
    const easy_routine *a = (const easy_routine *)routines + first,
                       *b = (const easy_routine *)routines + second;
    return a->action == b->action && bs_easy_same_grid(&a->grid, &b->grid);
}

static void find_twins(easy_routine *routines, size_t count) {
    size_t *twins = bs_find_twins(routines, count, hash_of, is_same);
    for (size_t i = 0; i < count; i++)
        routines[i].twin = twins[i] == i ? NULL : &routines[twins[i]];
    free(twins);
}

bool bs_easy_list_routines(easy_build *build, bs_diagnostics *diagnostics) {
    const bs_art *art = &build->art;
    const char *name = bs_setting(build->request->settings, "name");
    if (build->options.syntax == M68_MOTOROLA)
        shorten_names(build, diagnostics);
    build->stem = bs_symbol_from(name ? name : art->sprites.at->name);
    build->stem[BS_MIN(strlen(build->stem), LONGEST_NAME)] = '\0';
    size_t cells = 0;
    BS_EACH(const bs_sprite, sprite, art->sprites)
        for (easy_action action = EASY_DRAW; action < EASY_ACTIONS; action++)
            for (size_t i = 0; i < sprite->frames.count && build->options.actions[action]; i++) {
                easy_routine *routine = BS_APPEND(build->routines);
                *routine = (easy_routine){sprite, &sprite->frames.at[i], action};
                routine->name = bs_routine_name(&build->strings, sprite->name, sprite->frames.count, (int)i,
                                                easy_kind(action), "");
                routine->grid = bs_easy_grid(routine->frame, action == EASY_ERASE ? art->erase : BS_CLEAR,
                                             art->background);
                if (action == EASY_DRAW || !build->options.actions[EASY_DRAW])
                    cells += easy_cells(&routine->grid);
                if (cells > MOST_CELLS)
                    return bs_bad_input(
                        diagnostics,
                        "%s: this brings the art to over %d pixels, not counting rows and columns that "
                        "repeat, which is more than EASy68K has room for. Compile less at once.",
                        sprite->source, MOST_CELLS);
            }
    find_twins(build->routines.at, build->routines.count);
    return true;
}
