// Makes the pieces of all levels, and gives the fastest forms to those that repay their bytes best.
#include "targets/budget.h"

#include "targets/easy68k/map.h"

enum {
    USUAL_ROOM = 3 << 20,      // for pieces' faster forms, with no --max-bytes
    SHAPES_AT_EFFORT_1 = 3000, // that all pieces together may have; each step of effort doubles it
    REDRAWS_A_SCROLL = 16,     // a whole cell is taken to be drawn that much more seldom than a patch
    FEWEST_COLUMNS = 6,
};
// For each shape, roughly.
enum { CODE_COST = 3, CLIPPED_COST = 14, CODE_BYTES = 16 };

// ---- Pieces ----

static void list_pieces(easy_maps *maps, const bs_map_build *map_build) {
    size_t count = 0;
    BS_EACH(const bs_level, level, map_build->levels)
        count += level->map->cells.count + level->patches.count;
    maps->pieces.at = bs_alloc(count, sizeof *maps->pieces.at);
    BS_EACH(const bs_level, level, map_build->levels) {
        const bs_map *map = level->map;
        easy_piece *cells = maps->pieces.at + maps->pieces.count;
        easy_piece *patches = cells + map->cells.count;
        *BS_APPEND(maps->levels) = (easy_level){.level = level, .cells = cells, .patches = patches};
        maps->pieces.count += map->cells.count + level->patches.count;
        for (size_t i = 0; i < map->cells.count; i++)
            cells[i] = (easy_piece){.cell = &map->cells.at[i], .uses = 1};
        for (size_t place = 0; place < bs_level_places(level); place++)
            cells[map->grid[place]].uses++;
        for (size_t i = 0; i < level->patches.count; i++) {
            const bs_patch *patch = &level->patches.at[i];
            patches[i] = (easy_piece){.cell = patch->cell,
                                      .changed = patch->changed,
                                      .whole_cell = &cells[patch->cell - map->cells.at],
                                      .uses = (int64_t)patch->uses * REDRAWS_A_SCROLL};
        }
    }
}

static void cut_piece(void *context, size_t index, int worker) {
    (void)worker;
    easy_piece *piece = &((easy_maps *)context)->pieces.at[index];
    const bs_frame *cell = piece->cell;
    bs_raster_job job = bs_raster_job_new(bs_box_at(0, 0, cell->width, cell->height), 0);
    for (int i = 0; i < cell->width * cell->height; i++) {
        job.after[i] = cell->pixels[i];
        if (piece->changed && !piece->changed[i])
            job.before[i] = cell->pixels[i];
    }
    piece->grid = bs_easy_grid(&job);
    piece->tiles = bs_easy_cut_tiles(&piece->grid, true);
    piece->rough_shapes = piece->tiles->all_shapes;
    bs_raster_job_free(&job);
}

static void drop_needless_tiles(easy_maps *maps) {
    BS_EACH(easy_piece, piece, maps->pieces)
        if (piece->whole_cell && 5 * piece->tiles->cost > 4 * piece->whole_cell->tiles->cost) {
            bs_easy_free_tiles(piece->tiles);
            piece->tiles = NULL;
        }
}

// ---- Forms ----

static easy_piece_form smallest_form(const easy_piece *piece) {
    return piece->whole_cell ? EASY_BY_CELL : EASY_BY_TILES;
}

// A version for each form from the smallest on, with the bytes that it takes beyond that one.
static bs_versions versions_of(const easy_piece *piece, bool may_compile) {
    int64_t shapes = (int64_t)piece->rough_shapes;
    int64_t clipped_shapes = piece->tiles ? shapes : (int64_t)piece->whole_cell->rough_shapes;
    size_t tiles_bytes = piece->whole_cell && piece->tiles ? piece->tiles->bytes : 0;
    bs_versions versions = {0};
    if (piece->whole_cell)
        versions.cost[versions.count++] =
            piece->uses * CLIPPED_COST * (int64_t)piece->whole_cell->rough_shapes;
    versions.bytes[versions.count] = tiles_bytes;
    versions.cost[versions.count++] = piece->uses * CLIPPED_COST * clipped_shapes;
    if (may_compile && shapes <= EASY_MOST_UNROLLED) {
        versions.bytes[versions.count] = tiles_bytes + CODE_BYTES * piece->rough_shapes;
        versions.cost[versions.count++] = piece->uses * CODE_COST * shapes;
    }
    return versions;
}

static void choose_forms(easy_maps *maps, size_t room, bool may_compile) {
    size_t count = maps->pieces.count;
    bs_versions *versions = bs_alloc(count, sizeof *versions);
    for (size_t i = 0; i < count; i++)
        versions[i] = versions_of(&maps->pieces.at[i], may_compile);
    if (room) // the smallest take none, so this cannot fail
        bs_fit_budget(versions, count, room, &(bs_diagnostics){0});
    for (size_t i = 0; i < count; i++)
        maps->pieces.at[i].form =
            (easy_piece_form)((int)smallest_form(&maps->pieces.at[i]) + versions[i].chosen);
    free(versions);
}

static easy_coding coding_of(const easy_maps *maps, const easy_piece *piece) {
    return (easy_coding){
        .art = &maps->build->raster.art, .shapes = &piece->shapes, .method = EASY_TABLED, .rows_given = true};
}

typedef struct {
    easy_maps *maps;
    int effort;
} searcher;

static void search_piece(void *context, size_t index, int worker) {
    (void)worker;
    const searcher *search = context;
    easy_piece *piece = &search->maps->pieces.at[index];
    if (piece->form != EASY_BY_CODE || piece->shapes.count)
        return;
    bs_cache *cache = search->maps->build->raster.request->cache;
    piece->shapes =
        bs_easy_find_shapes(&piece->grid, piece->rough_shapes, EASY_TABLED, search->effort, cache);
    easy_coding coding = coding_of(search->maps, piece);
    piece->instructions = bs_easy_count_code(&coding);
}

// Where nearly every shape moves, the whole cell's code is as quick as a patch's own.
static bool has_own_code(const easy_piece *piece) {
    const easy_piece *cell = piece->whole_cell;
    bool cell_serves = cell && cell->form == EASY_BY_CODE && cell->instructions <= piece->instructions;
    return piece->form == EASY_BY_CODE && !cell_serves;
}

// A level is hundreds of routines, so they share one allowance of work.
static void search_pieces(easy_maps *maps) {
    const bs_request *request = maps->build->raster.request;
    size_t shapes = 0;
    BS_EACH(const easy_piece, piece, maps->pieces)
        shapes += piece->form == EASY_BY_CODE ? piece->rough_shapes : 0;
    searcher search = {.maps = maps, .effort = request->effort};
    for (size_t allowed = SHAPES_AT_EFFORT_1; allowed < shapes && search.effort > 0; allowed *= 2)
        search.effort--;
    bs_run_tasks(&request->workers, "searching", maps->pieces.count, search_piece, &search);
}

// ---- The whole ----

// A piece that is drawn by code lies in the window, or across its top or left.
static void lay_out_table(easy_maps *maps, int most_columns) {
    easy_build *build = maps->build;
    easy_demands demands = {0};
    build->table = (easy_table){.last_position = BS_MAX(build->window[0], build->window[1])};
    BS_EACH(const easy_piece, piece, maps->pieces) {
        if (!has_own_code(piece))
            continue;
        easy_coding coding = coding_of(maps, piece);
        coding.demands = &demands;
        bs_easy_count_code(&coding);
        build->table.most = BS_MAX(build->table.most, BS_MAX(piece->cell->width, piece->cell->height));
    }
    build->table.least = -build->table.most;
    if (build->table.most)
        bs_easy_lay_out_table(&build->table, &demands, most_columns);
    free(demands.at);
}

static void write_piece(const easy_maps *maps, easy_piece *piece, easy_clipper *clipper,
                        bs_m68_draft *draft) {
    piece->first_label = bs_m68_new_labels(draft, 2);
    bs_m68_say(draft, "@%d", piece->first_label);
    if (has_own_code(piece)) {
        easy_coding coding = coding_of(maps, piece);
        coding.table = &maps->build->table;
        piece->code_label = piece->first_label;
        bs_easy_write_code(&coding, "", "", draft);
    } else if (piece->form == EASY_BY_CODE) {
        piece->code_label = piece->whole_cell->code_label;
    }
    if (piece->form == EASY_BY_CELL || !piece->tiles) {
        piece->tiles_label = piece->whole_cell->tiles_label;
    } else {
        piece->tiles_label = bs_m68_new_labels(draft, 1);
        bs_m68_say(draft, "@%d", piece->tiles_label);
        bs_easy_write_tiles(clipper, piece->tiles, draft);
    }
    bs_m68_say(draft, "@%d", piece->first_label + 1);
}

static void write_heading(bs_m68_draft *draft) {
    if (!draft->for_c)
        bs_m68_say(draft, "; INCLUDE it after your code. JSR to a map's _reset routine, then to _draw with "
                          "the camera's x in\n"
                          "; D3.W and y in D4.W, and then to _scroll with one of its numbers in D0.W.");
    bs_easy_end_heading(draft);
}

static bool assemble(easy_maps *maps, int most_columns, bs_diagnostics *diagnostics) {
    easy_build *build = maps->build;
    bs_m68_draft *draft = &build->program.draft;
    lay_out_table(maps, most_columns);
    bs_easy_begin_draft(&build->program);
    write_heading(draft);
    build->table.label = bs_m68_new_labels(draft, 1);
    easy_clipper clipper = bs_easy_new_clipper(&build->raster.art, true, build->window[0], draft);
    BS_EACH(easy_level, level, maps->levels) {
        level->first_label = bs_m68_new_labels(draft, 2);
        bs_m68_say(draft, "\n; ---- The pieces of %s ----\n@%d", level->level->map->name, level->first_label);
        for (easy_piece *piece = level->cells; piece < level->patches + level->level->patches.count; piece++)
            write_piece(maps, piece, &clipper, draft);
        bs_easy_write_level(build, level, draft);
        bs_m68_say(draft, "@%d", level->first_label + 1);
    }
    bs_easy_write_clipper(&clipper, build->program.stem, draft);
    char *table_stem = bs_format("%s_xy", build->program.stem); // or a macro would be named as NAME_ROWS is
    if (build->table.column_count)
        bs_easy_write_table(&build->table, table_stem, draft);
    free(table_stem);
    bs_easy_write_tables(&build->raster.art.tables, draft);
    return bs_easy_assemble_draft(&build->program, diagnostics);
}

// The table may take a quarter of the room. Sizes are guesses until the code is assembled, so the room is cut
// until it fits.
static bool fit_budget(easy_maps *maps, size_t budget, bs_diagnostics *diagnostics) {
    const easy_program *program = &maps->build->program;
    choose_forms(maps, 0, false);
    if (!assemble(maps, 0, diagnostics))
        return false;
    bs_versions smallest = {.count = 1, .bytes = {easy_program_bytes(program)}};
    if (!bs_fit_budget(&smallest, 1, budget, diagnostics))
        return false;
    size_t column_bytes = 2 * (size_t)(BS_MAX(maps->build->window[0], maps->build->window[1]) +
                                       3 * maps->pieces.at->cell->width);
    size_t room = BS_MIN(budget, EASY_MOST_BYTES) - BS_MIN(smallest.bytes[0], EASY_MOST_BYTES);
    if (maps->build->raster.request->goal == BS_FOR_SIZE)
        return true;
    for (;; room = room * 7 / 8) {
        size_t columns = BS_MIN(room / 4 / column_bytes, EASY_MOST_COLUMNS);
        bool may_compile = columns >= FEWEST_COLUMNS;
        choose_forms(maps, may_compile ? room - columns * column_bytes : room, may_compile);
        search_pieces(maps);
        if (!assemble(maps, (int)columns, diagnostics))
            return false;
        if (easy_program_bytes(program) <= budget)
            return true;
    }
}

// Refuses what could not fit in any form, before it is written out.
static bool check_levels(const easy_maps *maps, bs_diagnostics *diagnostics) {
    size_t bytes = 0;
    BS_EACH(const easy_level, each, maps->levels) {
        const bs_level *level = each->level;
        size_t pieces = (size_t)level->cell_numbers + level->patches.count;
        if (pieces > EASY_MOST_PIECES)
            return bs_bad_input(
                diagnostics,
                "%s: it needs %zu cells and patches, and EASy68K's routines take %d. Repeat more "
                "tiles, or pass fewer --scroll.",
                level->map->source, pieces, EASY_MOST_PIECES);
        bytes += 2 * bs_level_places(level) * (3 + level->scrolls.count);
        for (const easy_piece *cell = each->cells; cell < each->patches; cell++)
            bytes += cell->tiles ? cell->tiles->bytes : 0;
        if (!bs_easy_check_size(bytes, level->map->source, diagnostics))
            return false;
    }
    return true;
}

bool bs_easy_link_maps(easy_maps *maps, const bs_map_build *map_build, bs_diagnostics *diagnostics) {
    const bs_request *request = map_build->request;
    list_pieces(maps, map_build);
    if (!check_levels(maps, diagnostics))
        return false;
    bs_run_tasks(&request->workers, "cutting", maps->pieces.count, cut_piece, maps);
    drop_needless_tiles(maps);
    if (!check_levels(maps, diagnostics)) // now that the cells' sizes are known
        return false;
    bool good;
    if (request->max_bytes) {
        good = fit_budget(maps, (size_t)request->max_bytes, diagnostics);
    } else {
        choose_forms(maps, request->goal == BS_FOR_SIZE ? 0 : USUAL_ROOM, true);
        search_pieces(maps);
        good = assemble(maps, EASY_MOST_COLUMNS, diagnostics);
    }
    return good && bs_easy_check_size(easy_program_bytes(&maps->build->program),
                                      map_build->levels.at->map->source, diagnostics);
}

void bs_easy_free_maps(easy_maps *maps) {
    BS_EACH(easy_piece, piece, maps->pieces) {
        bs_easy_grid_free(&piece->grid);
        bs_easy_free_tiles(piece->tiles);
        free(piece->shapes.at);
    }
    free(maps->pieces.at);
    free(maps->levels.at);
}
