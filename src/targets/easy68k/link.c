// Settles the table and each routine's form within --max-bytes, and assembles the whole.
#include "targets/budget.h"
#include "targets/easy68k/build.h"

enum { LIST_BYTES_A_SHAPE = 10, CODE_BYTES_AN_INSTRUCTION = 5, BYTES_A_BOX = 32, FEWEST_COLUMNS = 6 };
enum { LOOK_UP_COST = 6 }; // of finding a step, beyond that of calling the two routines that it replaces

static int64_t cost_of_drawing(const bs_art *art, const easy_code *code) {
    const easy_drawing *drawing = &code->drawing;
    if (drawing->method == EASY_LISTED)
        return BS_MIN(bs_easy_cost_of_list(&drawing->shapes), bs_easy_cost_of_spans(&code->grid));
    if (drawing->method == EASY_FIXED)
        return 2 * ((int64_t)drawing->shapes.count + 2);
    return bs_easy_count_code(
        &(easy_coding){.art = art, .shapes = &drawing->shapes, .method = drawing->method});
}

bs_estimate bs_easy_estimate(const bs_raster_build *raster, const bs_raster_routine *routine) {
    const easy_code *code = routine->code;
    if (code->tiles) // only the sum of the bytes matters
        return (bs_estimate){.bytes = code->tiles->bytes};
    if (bs_actions[routine->action].operation == BS_RESTORES)
        return (bs_estimate){.cost = bs_easy_cost_of_boxes(&code->restored),
                             .bytes = BYTES_A_BOX * code->restored.count};
    int64_t cost = cost_of_drawing(&raster->art, code);
    size_t list_bytes =
        code->drawing.method == EASY_ADDED ? 0 : 2 * code->drawing.shapes.count * LIST_BYTES_A_SHAPE;
    size_t code_bytes = code->drawing.method == EASY_LISTED ? 0 : (size_t)cost * CODE_BYTES_AN_INSTRUCTION;
    return (bs_estimate){.cost = cost + (routine->action == BS_MOVE ? LOOK_UP_COST : 0),
                         .bytes = list_bytes + code_bytes};
}

// `wanted` is filled in once, for every size of table.
static void survey_table(easy_build *build, easy_demands *wanted) {
    easy_table *table = &build->table;
    *table = (easy_table){
        .least = INT16_MAX, .most = INT16_MIN, .last_position = build->window[0] + build->window[1]};
    BS_EACH(const bs_raster_routine, routine, build->raster.routines) {
        const easy_code *code = routine->code;
        const easy_drawing *drawing = &code->drawing;
        if (!easy_uses_table(drawing->method))
            continue;
        bs_easy_count_code(&(easy_coding){.art = &build->raster.art,
                                          .shapes = &drawing->shapes,
                                          .method = drawing->method,
                                          .demands = wanted});
        bs_box box = easy_grid_box(&code->grid);
        table->least = BS_MIN(table->least, BS_MIN(box.left, box.top));
        table->most = BS_MAX(table->most, BS_MAX(box.right, box.bottom) + 1);
    }
}

static bool assemble(easy_build *build, bs_diagnostics *diagnostics) {
    bs_easy_write_draft(build);
    return bs_easy_assemble_draft(&build->program, diagnostics);
}

static size_t bytes_of(const easy_build *build, const bs_raster_routine *routine) {
    return routine->alias_of ? 0 : bs_easy_bytes_at(&build->program, easy_code_of(routine)->first_label);
}

// The table is too large to come on top of a budget.
static bool fits_budget(const easy_build *build) {
    size_t budget = (size_t)build->raster.request->max_bytes;
    if (!budget)
        return true;
    size_t bytes = build->table.column_count ? bs_easy_bytes_at(&build->program, build->table.label) : 0;
    BS_EACH(const bs_raster_routine, routine, build->raster.routines)
        bytes += bytes_of(build, routine);
    return bytes <= budget;
}

static void drop_table(easy_build *build) {
    build->table.column_count = 0;
    BS_EACH(const bs_raster_routine, routine, build->raster.routines) {
        easy_code *code = routine->code;
        if (!easy_uses_table(code->drawing.method))
            continue;
        free(code->drawing.shapes.at);
        code->drawing = (easy_drawing){.shapes = code->without_table, .method = EASY_ADDED};
        code->without_table = (easy_shapes){0};
    }
}

// Notes each routine, as it is now, as one more version of itself.
static bool add_versions(easy_build *build, bs_versions *versions, bs_diagnostics *diagnostics) {
    if (!assemble(build, diagnostics))
        return false;
    BS_EACH(const bs_raster_routine, routine, build->raster.routines) {
        const easy_code *code = routine->code;
        versions->bytes[versions->count] = bytes_of(build, routine);
        versions->cost[versions->count] =
            code->drawing.shapes.count ? cost_of_drawing(&build->raster.art, code) : 0;
        versions->count++;
        versions++;
    }
    return true;
}

// Each routine is either straight code that adds, or a list.
static bool fit_without_table(easy_build *build, bs_diagnostics *diagnostics) {
    const bs_raster_routine *routines = build->raster.routines.at;
    size_t count = build->raster.routines.count;
    bs_versions *versions = bs_alloc(count, sizeof *versions);
    easy_method *methods = bs_alloc(count, sizeof *methods);
    drop_table(build);
    bool good = add_versions(build, versions, diagnostics);
    for (size_t i = 0; i < count; i++) {
        easy_code *code = routines[i].code;
        methods[i] = code->drawing.method;
        code->drawing.method = EASY_LISTED;
    }
    good = good && add_versions(build, versions, diagnostics) &&
           bs_fit_budget(versions, count, (size_t)build->raster.request->max_bytes, diagnostics);
    for (size_t i = 0; i < count; i++)
        if (!versions[i].chosen)
            ((easy_code *)routines[i].code)->drawing.method = methods[i];
    free(versions);
    free(methods);
    return good && assemble(build, diagnostics);
}

// So that what cannot fit is refused before it is written out.
static size_t rough_bytes(const easy_build *build) {
    size_t bytes = 0;
    BS_EACH(const bs_raster_routine, routine, build->raster.routines) {
        const easy_code *code = routine->code;
        size_t shapes = code->drawing.shapes.count;
        // Straight code comes on top of its list. A backdrop's list gives way to its tiles.
        if (code->tiles)
            bytes += code->tiles->bytes;
        else if (code->drawing.method != EASY_LISTED)
            bytes += 4 * shapes * LIST_BYTES_A_SHAPE;
        else if (!easy_is_backdrop(build))
            bytes += shapes * LIST_BYTES_A_SHAPE / 2;
    }
    return bytes;
}

// Narrows the table until all fits. `fits` is false if none is narrow enough.
static bool fit_with_table(easy_build *build, bool *fits, bs_diagnostics *diagnostics) {
    easy_demands wanted = {0};
    survey_table(build, &wanted);
    bool good = true;
    int columns = EASY_MOST_COLUMNS;
    for (*fits = false; good && !*fits && columns >= FEWEST_COLUMNS;
         columns = build->table.column_count * 3 / 4) {
        if (build->table.least <= build->table.most)
            bs_easy_lay_out_table(&build->table, &wanted, columns);
        good = assemble(build, diagnostics);
        *fits = good && fits_budget(build);
    }
    free(wanted.at);
    return good;
}

bool bs_easy_link(bs_raster_build *raster, bs_diagnostics *diagnostics) {
    easy_build *build = (easy_build *)raster;
    const char *source = raster->art.sprites.at->source;
    bool fits;
    return bs_easy_check_size(rough_bytes(build), source, diagnostics) &&
           fit_with_table(build, &fits, diagnostics) && (fits || fit_without_table(build, diagnostics)) &&
           bs_easy_check_size(easy_program_bytes(&build->program), source, diagnostics);
}
