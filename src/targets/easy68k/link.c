// Settles the table and each routine's form within --max-bytes, and assembles the whole.
#include "asm/easy68k/dialect.h"
#include "targets/budget.h"
#include "targets/easy68k/build.h"

enum { LIST_BYTES_A_SHAPE = 10, LOOP_INSTRUCTIONS = 7, FEWEST_COLUMNS = 6 };

bool bs_easy_assemble(const easy_build *build, const char *text, bs_assembly *assembly,
                      bs_diagnostics *diagnostics) {
    bs_dialect dialect = bs_easy68k_dialect;
    if (build->options.syntax == M68_GNU)
        dialect.significant = 0; // GNU as reads the whole of a name

    char *placed = bs_format(" org %d\n%s end %d\n", EASY_ORIGIN, text, EASY_ORIGIN);
    bs_diagnostics own = {0};
    bool good = bs_assemble(&dialect, &(bs_source){"the output", placed}, assembly, &own) ||
                bs_bad_input(diagnostics,
                             "two symbols of the output may be the same. Rename a file, or pass --name. (%s)",
                             own.error);
    bs_diagnostics_free(&own);
    free(placed);
    return good;
}

static int32_t address_of(const easy_build *build, int label) {
    char *name = bs_format("%s_l%d", build->stem, label);
    int32_t address = bs_assembly_find(&build->assembly, name)->value;
    free(name);
    return address;
}

size_t bs_easy_routine_bytes(const easy_build *build, const easy_routine *routine) {
    return routine->twin ? 0
                         : (size_t)(address_of(build, routine->first_label + 1) -
                                    address_of(build, routine->first_label));
}

static void lay_out_table(easy_build *build, int most_columns) {
    easy_table *table = &build->table;
    easy_demands demands = {0};
    *table = (easy_table){.least = INT16_MAX,
                          .most = INT16_MIN,
                          .last_position = build->options.window[0] + build->options.window[1]};
    BS_EACH(const easy_routine, routine, build->routines) {
        const easy_grid *grid = &routine->grid;
        const easy_drawing *drawing = &routine->drawing;
        if (!easy_uses_table(drawing->method))
            continue;
        bs_easy_count_code(
            &(easy_coding){&build->art, &drawing->shapes, drawing->method, .demands = &demands});
        table->least = BS_MIN(table->least, BS_MIN(grid->lefts[0], grid->tops[0]));
        table->most = BS_MAX(table->most, BS_MAX(grid->lefts[grid->width], grid->tops[grid->height]));
    }
    if (table->least <= table->most)
        bs_easy_lay_out_table(table, &demands, most_columns);
    free(demands.at);
}

static bool assemble(easy_build *build, int most_columns, bs_diagnostics *diagnostics) {
    lay_out_table(build, most_columns);
    bs_buffer_free(&build->text);
    bs_assembly_free(&build->assembly);
    if (!bs_easy_write_draft(build, diagnostics))
        return false;
    bs_m68_spell(&build->draft, M68_MOTOROLA, build->stem, &build->text);
    return bs_easy_assemble(build, bs_buffer_text(&build->text), &build->assembly, diagnostics);
}

static size_t bytes_of_routines(const easy_build *build) {
    size_t bytes = 0;
    BS_EACH(const easy_routine, routine, build->routines)
        bytes += bs_easy_routine_bytes(build, routine);
    return bytes;
}

// The table is too large to come on top of a budget.
static bool fits(const easy_build *build) {
    size_t table =
        build->table.column_count
            ? (size_t)(address_of(build, build->table.label + 1) - address_of(build, build->table.label))
            : 0;
    return bytes_of_routines(build) + table <= (size_t)build->request->max_bytes;
}

// Each routine is either straight code that adds, or a list.
static bool fit_without_table(easy_build *build, bs_diagnostics *diagnostics) {
    size_t count = build->routines.count;
    bs_versions *versions = bs_alloc(count, sizeof *versions);
    easy_method *methods = bs_alloc(count, sizeof *methods);
    for (size_t i = 0; i < count; i++) {
        easy_routine *routine = &build->routines.at[i];
        if (easy_uses_table(routine->drawing.method)) {
            easy_shapes tabled = routine->drawing.shapes;
            routine->drawing = (easy_drawing){routine->without_table, EASY_ADDED};
            routine->without_table = tabled;
        }
        methods[i] = routine->drawing.method;
    }
    bool good = true;
    for (int listed = 0; listed < 2 && good; listed++) {
        for (size_t i = 0; i < count && listed; i++)
            build->routines.at[i].drawing.method = EASY_LISTED;
        good = assemble(build, 0, diagnostics);
        for (size_t i = 0; i < count && good; i++) {
            const easy_drawing *drawing = &build->routines.at[i].drawing;
            versions[i].count++;
            versions[i].bytes[listed] = bs_easy_routine_bytes(build, &build->routines.at[i]);
            versions[i].cost[listed] =
                drawing->method == EASY_ADDED
                    ? bs_easy_count_code(&(easy_coding){&build->art, &drawing->shapes, EASY_ADDED})
                    : (int64_t)(drawing->shapes.count + 2) *
                          (drawing->method == EASY_FIXED ? 2 : LOOP_INSTRUCTIONS);
        }
    }
    good = good && bs_fit_budget(versions, count, (size_t)build->request->max_bytes, diagnostics);
    for (size_t i = 0; i < count; i++)
        build->routines.at[i].drawing.method = versions[i].chosen ? EASY_LISTED : methods[i];
    free(versions);
    free(methods);
    return good && assemble(build, 0, diagnostics);
}

static bool too_large(const easy_build *build, bs_diagnostics *diagnostics) {
    return bs_bad_input(diagnostics,
                        "%s: the code would take over %d MB, which is more than EASy68K has room for. "
                        "Compile less at once, or use fewer colours.",
                        build->art.sprites.at->source, EASY_MOST_BYTES >> 20);
}

bool bs_easy_link(easy_build *build, bs_diagnostics *diagnostics) {
    size_t least_bytes = 0;
    BS_EACH(const easy_routine, routine, build->routines) {
        size_t shapes = routine->drawing.shapes.count;
        bool restores = build->options.backdrop && shapes > EASY_MOST_UNROLLED;
        // Each shape may need a colour of its own, and straight code comes on top of its list.
        if (routine->tiles)
            least_bytes += routine->tiles->bytes;
        else if (!restores)
            least_bytes += shapes * LIST_BYTES_A_SHAPE * (routine->drawing.method == EASY_LISTED ? 2 : 4);
    }
    if (least_bytes > EASY_MOST_BYTES)
        return too_large(build, diagnostics);
    for (int columns = EASY_MOST_COLUMNS; columns >= FEWEST_COLUMNS;
         columns = build->table.column_count * 3 / 4) {
        if (!assemble(build, columns, diagnostics))
            return false;
        if (!build->request->max_bytes || fits(build))
            return build->assembly.segments.at->bytes.size <= EASY_MOST_BYTES ||
                   too_large(build, diagnostics);
    }
    return fit_without_table(build, diagnostics);
}
