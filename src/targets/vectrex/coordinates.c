// Named groups as tables of signed bytes, for a game's collisions.
#include "base/text.h"
#include "targets/vectrex/build.h"

// The edge of a page of 256 is at 128, which is within a unit of what a byte holds.
static int to_byte(double units) {
    return (int)fmin(round(units), INT8_MAX);
}

char *bs_vx_group_symbol(const bs_drawing *drawing, const char *name) {
    char *joined = bs_format("g %s", name), *symbol = bs_symbol_from(joined); // a digit may come first
    char *result = bs_format("%s%s", drawing->name, symbol + 1);
    free(joined);
    free(symbol);
    return result;
}

// The build keeps it.
static const char *group_symbol(vx_build *build, const bs_drawing *drawing, const char *name) {
    char *symbol = bs_vx_group_symbol(drawing, name);
    *BS_APPEND(build->strings) = symbol;
    return symbol;
}

// C knows it by the same name, which its compiler writes with an underscore.
static void label_table(vx_build *build, const char *name, const char *ending) {
    if (build->options.calling != VX_FROM_ASSEMBLY)
        bs_vx_label(&build->tables, "_%s%s", name, ending);
    bs_vx_label(&build->tables, "%s%s", name, ending);
}

static bool write_group(vx_build *build, const bs_drawing *drawing, const bs_stroke_group *group,
                        bs_diagnostics *diagnostics) {
    vx_code *code = &build->tables;
    bs_bounds box = bs_bounds_of(&group->strokes);
    if (!group->strokes.count || group->strokes.count > UINT8_MAX)
        return bs_bad_input(diagnostics, "%s: the group \"%s\" has %zu segments, and a table takes 1 to 255.",
                            drawing->source, group->name, group->strokes.count);
    if (fmax(fmax(-box.left, box.right), fmax(-box.bottom, box.top)) >= 128.5)
        return bs_bad_input(diagnostics,
                            "%s: the group \"%s\" reaches beyond 128 units, and a table holds signed bytes.",
                            drawing->source, group->name);
    const char *name = group_symbol(build, drawing, group->name);
    bs_vx_remark(code, "\nA count, then x1, y1, x2, y2 for each segment, with its left or lower end first.");
    bs_vx_equate(code, to_byte(box.left), "%s_left", name);
    bs_vx_equate(code, to_byte(box.bottom), "%s_bottom", name);
    bs_vx_equate(code, to_byte(box.right), "%s_right", name);
    bs_vx_equate(code, to_byte(box.top), "%s_top", name);
    label_table(build, name, "");
    bs_vx_op(code, 0, 1, "fcb %zu", group->strokes.count);
    BS_EACH(const bs_stroke, stroke, group->strokes) {
        const bs_point *ends = stroke->ends;
        int first = to_byte(ends[0].x) != to_byte(ends[1].x) ? ends[0].x > ends[1].x : ends[0].y > ends[1].y;
        bs_vx_op(code, 0, 4, "fcb %d,%d,%d,%d", to_byte(ends[first].x), to_byte(ends[first].y),
                 to_byte(ends[!first].x), to_byte(ends[!first].y));
    }
    return true;
}

static void write_family(vx_build *build, const bs_drawing *drawing, size_t pattern) {
    vx_code *code = &build->tables;
    const char *name = group_symbol(build, drawing, build->art.table_patterns.at[pattern]);
    int count = 0;
    bs_vx_remark(code, "\nLeft, bottom, right and top of each group; then the groups' own tables.");
    label_table(build, name, "_boxes");
    BS_EACH(const bs_stroke_group, group, drawing->groups) {
        bs_bounds box = bs_bounds_of(&group->strokes);
        if (group->pattern == pattern)
            bs_vx_op(code, 0, 4, "fcb %d,%d,%d,%d", to_byte(box.left), to_byte(box.bottom),
                     to_byte(box.right), to_byte(box.top));
        count += group->pattern == pattern;
    }
    label_table(build, name, "_table");
    BS_EACH(const bs_stroke_group, group, drawing->groups)
        if (group->pattern == pattern)
            bs_vx_op(code, 0, 2, "fdb %s", group_symbol(build, drawing, group->name));
    bs_vx_equate(code, count, "%s_count", name);
}

bool bs_vx_write_coordinates(vx_build *build, bs_diagnostics *diagnostics) {
    BS_EACH(const bs_drawing, drawing, build->art.drawings) {
        BS_EACH(const bs_stroke_group, group, drawing->groups)
            if (!write_group(build, drawing, group, diagnostics))
                return false;
        for (size_t i = 0; i < build->art.table_patterns.count; i++)
            if (strchr(build->art.table_patterns.at[i], '*'))
                write_family(build, drawing, i);
    }
    return true;
}
