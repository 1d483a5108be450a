// Setting breakpoints and watchpoints.
#include "base/text.h"
#include "debug/debugger.h"

enum { MOST_POINTS = 1000, LONGEST_WATCH = 1 << 16 };

static bs_point *add_point(bs_debugger *debugger, bs_point_kind kind, const char *text, const char *condition,
                           bs_diagnostics *diagnostics) {
    if (debugger->points.count == MOST_POINTS) {
        bs_report(diagnostics, BS_BAD_USAGE, "there are %d breakpoints already. Delete some.", MOST_POINTS);
        return NULL;
    }
    if (condition && *condition && !bs_evaluate(debugger->machine, condition, &(bs_value_of){0}, diagnostics))
        return NULL;
    debugger->points_made++;
    bs_point *point = BS_APPEND(debugger->points);
    *point = (bs_point){.number = debugger->points_made,
                        .kind = kind,
                        .text = bs_format("%s", text),
                        .condition = condition && *condition ? bs_format("%s", condition) : NULL};
    return point;
}

// A name may be given without its folders, and in any letter case.
static bool is_file_named(const char *path, const char *name) {
    size_t length = strlen(path), given = strlen(name);
    if (given <= length && bs_equal_ignoring_case(path + length - given, name))
        return given == length || strchr("/\\", path[length - given - 1]);
    return bs_same_file(path, name);
}

bs_point *bs_add_line_breakpoint(bs_debugger *debugger, const char *path, int line, const char *condition,
                                 bs_diagnostics *diagnostics) {
    const bs_line_table *source = &debugger->machine->symbols.source;
    uint32_t file = 0;
    while (file < source->files.count && !is_file_named(source->files.at[file], path))
        file++;
    const bs_line *first = NULL;
    BS_EACH(const bs_line, each, source->lines)
        if (each->file == file && each->is_statement && each->line >= line &&
            (!first || each->line < first->line))
            first = each;
    if (!source->lines.count)
        bs_report(
            diagnostics, BS_BAD_USAGE,
            "there is no table of source lines beside the image. Build it again, or see `blitsmith lines`.");
    else if (file == source->files.count)
        bs_report(diagnostics, BS_BAD_USAGE, "no code of the program comes from a file \"%s\".", path);
    else if (!first)
        bs_report(diagnostics, BS_BAD_USAGE, "%s has no code at or after line %d.", path, line);
    if (!first)
        return NULL;
    char *text = bs_format("%s:%d", bs_path_name(path), first->line);
    bs_point *point = add_point(debugger, BS_BREAK, text, condition, diagnostics);
    free(text);
    if (!point)
        return NULL;
    point->line = first;
    // A compiler may cut a line into several statements in a row, and one stop is enough for those.
    bool carries_on = false;
    BS_EACH(const bs_line, each, source->lines) {
        bool matches = each->file == file && each->line == first->line;
        if (matches && each->is_statement && !carries_on)
            *BS_APPEND(point->addresses) = each->address;
        if (each->is_statement)
            carries_on = matches && each->size;
    }
    return point;
}

bs_point *bs_add_breakpoint(bs_debugger *debugger, const char *place, const char *condition,
                            bs_diagnostics *diagnostics) {
    const bs_machine *machine = debugger->machine;
    const bs_line_table *source = &machine->symbols.source;
    const char *colon = strrchr(place, ':'), *digits = colon ? colon + 1 : place;
    if (*digits && !digits[strspn(digits, "0123456789")]) {
        uint32_t present = debugger->halt.line ? debugger->halt.line->file : 0;
        char *path = colon ? bs_format("%.*s", (int)(colon - place), place)
                           : bs_format("%s", source->files.count ? source->files.at[present] : "");
        uint64_t line = strtoull(digits, NULL, 10);
        bs_point *point =
            bs_add_line_breakpoint(debugger, path, (int)BS_MIN(line, INT32_MAX), condition, diagnostics);
        free(path);
        return point;
    }
    bs_value_of found;
    bs_point *point = bs_evaluate_place(machine, place, &found, diagnostics)
                          ? add_point(debugger, BS_BREAK, place, condition, diagnostics)
                          : NULL;
    if (point)
        *BS_APPEND(point->addresses) = found.address;
    return point;
}

bs_point *bs_add_watchpoint(bs_debugger *debugger, bs_point_kind kind, const char *place, uint32_t extent,
                            const char *condition, bs_diagnostics *diagnostics) {
    bs_value_of found;
    if (!bs_evaluate_place(debugger->machine, place, &found, diagnostics))
        return NULL;
    extent = extent ? extent : found.extent;
    if (extent > LONGEST_WATCH) {
        bs_report(diagnostics, BS_BAD_USAGE, "a watchpoint covers %d bytes at most.", LONGEST_WATCH);
        return NULL;
    }
    bs_point *point = add_point(debugger, kind, place, condition, diagnostics);
    if (!point)
        return NULL;
    point->address = found.address;
    point->extent = extent;
    point->size = (int)BS_MIN((uint32_t)found.size, extent);
    return point;
}

bs_point *bs_find_point(const bs_debugger *debugger, int number) {
    BS_EACH(bs_point, point, debugger->points)
        if (point->number == number)
            return point;
    return NULL;
}

void bs_remove_point(bs_debugger *debugger, bs_point *point) {
    free(point->text);
    free(point->condition);
    free(point->addresses.at);
    debugger->points.count--;
    memmove(point, point + 1, (size_t)(debugger->points.at + debugger->points.count - point) * sizeof *point);
}
