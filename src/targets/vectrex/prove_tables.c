// Reads each constant and table back from the assembled output, and holds it against the art.
#include "targets/vectrex/proof.h"

typedef struct {
    const vx_program *program;
    char *fault; // the first
} checker;

static void require(checker *self, bool holds, const char *name, const char *ending) {
    if (!holds && !self->fault)
        self->fault = bs_format("%s%s is wrong", name, ending);
}

static int byte_at(const checker *self, int address) {
    const bs_buffer *image = &self->program->image;
    return address >= 0 && (size_t)address < image->size ? image->data[address] : 0;
}

static int signed_at(const checker *self, int address) {
    return (byte_at(self, address) ^ 0x80) - 0x80;
}

static int word_at(const checker *self, int address) {
    return byte_at(self, address) << 8 | byte_at(self, address + 1);
}

static void require_constant(checker *self, const char *name, const char *ending, int value) {
    require(self, bs_vx_symbol(self->program, name, ending) == value, name, ending);
}

// A byte stops at 127, so that stands for anything up to the table's limit.
static bool is_rounded(int byte, double units) {
    return fabs(byte - units) <= 0.5 || (byte == INT8_MAX && units > byte);
}

static const char *const sides[] = {"_left", "_bottom", "_right", "_top"};

static double side_of(bs_bounds box, size_t side) {
    return (const double[]){box.left, box.bottom, box.right, box.top}[side];
}

static void check_frames(checker *self, const vx_routine *routines) {
    const bs_drawing *drawing = routines->drawing;
    const vx_options *options = &self->program->build->options;
    int table = bs_vx_symbol(self->program, drawing->name, "_table");
    require_constant(self, drawing->name, "_frames", (int)drawing->frames.count);
    if (options->kind == VX_GLYPH)
        require_constant(self, drawing->name, "_advance", options->advance);
    for (size_t i = 0; i < drawing->frames.count; i++)
        require(self, word_at(self, table + 2 * (int)i) == bs_vx_symbol(self->program, routines[i].name, ""),
                drawing->name, "_table");
    bs_bounds extent = bs_vx_extent(drawing);
    for (size_t side = 0; side < BS_COUNT(sides); side++) {
        double beyond = bs_vx_symbol(self->program, drawing->name, sides[side]) - side_of(extent, side);
        double outwards = side < 2 ? -beyond : beyond;
        require(self, outwards >= 0 && outwards < 1, drawing->name, sides[side]);
    }
}

static bool holds_segment(const checker *self, int address, const bs_stroke *stroke) {
    int x1 = signed_at(self, address), y1 = signed_at(self, address + 1);
    int x2 = signed_at(self, address + 2), y2 = signed_at(self, address + 3);
    bool matches = false;
    for (int first = 0; first < 2; first++) {
        bs_point from = stroke->ends[first], to = stroke->ends[!first];
        matches |=
            is_rounded(x1, from.x) && is_rounded(y1, from.y) && is_rounded(x2, to.x) && is_rounded(y2, to.y);
    }
    return matches && (x1 < x2 || (x1 == x2 && y1 <= y2));
}

static void check_c_name(checker *self, const char *name, const char *ending) {
    char *label = bs_format("_%s", name);
    if (self->program->build->options.calling != VX_FROM_ASSEMBLY)
        require_constant(self, label, ending, bs_vx_symbol(self->program, name, ending));
    free(label);
}

static void check_group(checker *self, const bs_drawing *drawing, const bs_stroke_group *group) {
    char *name = bs_vx_group_symbol(drawing, group->name);
    int address = bs_vx_symbol(self->program, name, "");
    bs_bounds box = bs_bounds_of(&group->strokes);
    check_c_name(self, name, "");
    require(self, (size_t)byte_at(self, address) == group->strokes.count, name, "");
    for (size_t i = 0; i < group->strokes.count; i++)
        require(self, holds_segment(self, address + 1 + 4 * (int)i, &group->strokes.at[i]), name, "");
    for (size_t side = 0; side < BS_COUNT(sides); side++)
        require(self, is_rounded(bs_vx_symbol(self->program, name, sides[side]), side_of(box, side)), name,
                sides[side]);
    free(name);
}

// The groups that one pattern with a * matched. Each has been checked by itself.
static void check_family(checker *self, const bs_drawing *drawing, size_t pattern) {
    const vx_program *program = self->program;
    char *name = bs_vx_group_symbol(drawing, program->build->art.table_patterns.at[pattern]);
    int boxes = bs_vx_symbol(program, name, "_boxes"), table = bs_vx_symbol(program, name, "_table"),
        count = 0;
    BS_EACH(const bs_stroke_group, group, drawing->groups) {
        if (group->pattern != pattern)
            continue;
        char *member = bs_vx_group_symbol(drawing, group->name);
        require(self, word_at(self, table + 2 * count) == bs_vx_symbol(program, member, ""), name, "_table");
        for (size_t side = 0; side < BS_COUNT(sides); side++)
            require(self,
                    signed_at(self, boxes + 4 * count + (int)side) ==
                        bs_vx_symbol(program, member, sides[side]),
                    name, "_boxes");
        free(member);
        count++;
    }
    require_constant(self, name, "_count", count);
    check_c_name(self, name, "_boxes");
    check_c_name(self, name, "_table");
    free(name);
}

char *bs_vx_prove_tables(const vx_program *program) {
    const vx_build *build = program->build;
    checker self = {.program = program};
    BS_EACH(const vx_routine, routine, build->routines)
        if (!routine->frame)
            check_frames(&self, routine);
    BS_EACH(const bs_drawing, drawing, build->art.drawings) {
        BS_EACH(const bs_stroke_group, group, drawing->groups)
            check_group(&self, drawing, group);
        for (size_t i = 0; i < build->art.table_patterns.count; i++)
            if (strchr(build->art.table_patterns.at[i], '*'))
                check_family(&self, drawing, i);
    }
    return self.fault;
}
