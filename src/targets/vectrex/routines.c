// Lists the routines, has each one written, and trades speed for bytes if they do not fit.
#include "targets/routines.h"
#include "targets/budget.h"
#include "targets/vectrex/calls.h"
#include "targets/vectrex/routine.h"

enum { LEAST_UNROLLED = 12, LEAST_LISTED = 3 }; // bytes a stroke
enum { DEMO_BYTES = 200, STUB_BYTES = 24 };     // a stub starts a font, or stands in for an idle call
enum { LARGE = 300 };                           // strokes

// ---- The list ----

bs_bounds bs_vx_extent(const bs_drawing *drawing) {
    bs_bounds extent = BS_NO_BOUNDS;
    BS_EACH(const bs_strokes, frame, drawing->frames) {
        BS_EACH(const bs_stroke, stroke, *frame) {
            bs_widen_bounds(&extent, stroke->ends[0]);
            bs_widen_bounds(&extent, stroke->ends[1]);
        }
    }
    return extent;
}

bs_bounds bs_vx_positions(bs_bounds extent) {
    const double x = (double)VECTREX_SAFE_X / VECTREX_UNIT - 1, y = (double)VECTREX_SAFE_Y / VECTREX_UNIT - 1;
    return (bs_bounds){fmax(ceil(-x - extent.left), -INT8_MAX), fmax(ceil(-y - extent.bottom), -INT8_MAX),
                       fmin(floor(x - extent.right), INT8_MAX), fmin(floor(y - extent.top), INT8_MAX)};
}

static bool check_extent(const vx_build *build, const bs_drawing *drawing, bs_diagnostics *diagnostics) {
    bs_bounds extent = bs_vx_extent(drawing), positions = bs_vx_positions(extent);
    bool fits = build->options.kind != VX_SCENE
                    ? positions.left <= positions.right && positions.bottom <= positions.top
                    : fmax(-extent.left, extent.right) * VECTREX_UNIT <= VECTREX_SAFE_X &&
                          fmax(-extent.bottom, extent.top) * VECTREX_UNIT <= VECTREX_SAFE_Y;
    return fits ||
           bs_bad_input(diagnostics,
                        "%s: spans %.4g to %.4g across and %.4g to %.4g up, but the beam is safe only within "
                        "128 and 153 of the centre. Check --size, --scale and --origin.",
                        drawing->source, extent.left, extent.right, extent.bottom, extent.top);
}

static uint64_t hash_of(const void *routines, size_t index) {
    uint64_t hash = 1;
    BS_EACH(const bs_stroke, stroke, *vx_strokes_of((const vx_routine *)routines + index))
        hash = bs_hash(hash, stroke->ends, sizeof stroke->ends);
    return hash;
}

static bool same_strokes(const void *routines, size_t one, size_t other) {
    const bs_strokes *first = vx_strokes_of((const vx_routine *)routines + one),
                     *second = vx_strokes_of((const vx_routine *)routines + other);
    for (size_t i = 0; i < first->count && first->count == second->count; i++) {
        const bs_stroke *a = &first->at[i], *b = &second->at[i];
        if (a->brightness != b->brightness || vx_span(a->ends[0], b->ends[0]) > 0 ||
            vx_span(a->ends[1], b->ends[1]) > 0)
            return false;
    }
    return first->count == second->count;
}

bool bs_vx_list_routines(vx_build *build, bs_diagnostics *diagnostics) {
    BS_EACH(const bs_drawing, drawing, build->art.drawings) {
        if (!check_extent(build, drawing, diagnostics))
            return false;
        if (build->options.calling != VX_FROM_ASSEMBLY && drawing->frames.count > UINT8_MAX + 1)
            return bs_bad_input(diagnostics,
                                "%s: has %zu frames, and C chooses one of 256 by a byte. Split the file.",
                                drawing->source, drawing->frames.count);
        for (size_t frame = 0; frame < drawing->frames.count; frame++) {
            const char *name = bs_routine_name(&build->strings, drawing->name, drawing->frames.count,
                                               (int)frame, "draw", "");
            *BS_APPEND(build->routines) = (vx_routine){.name = name, .drawing = drawing, .frame = (int)frame};
        }
    }
    size_t *aliases = bs_find_originals(build->routines.at, build->routines.count, hash_of, same_strokes);
    for (size_t i = 0; i < build->routines.count; i++)
        build->routines.at[i].alias = aliases[i] == i ? NULL : &build->routines.at[aliases[i]];
    free(aliases);
    return true;
}

// ---- Versions ----

typedef struct {
    vx_plan *unrolled;
    vx_version versions[BS_MOST_VERSIONS];
} candidate;

typedef struct {
    vx_build *build;
    size_t budget;
    candidate *candidates;
    bs_versions *figures;
} writer;

// The first `kept` batches of `unrolled`, and then all of `listed`. Either may be NULL.
// False if the two together break a rule.
static bool write_version(const vx_build *build, const vx_plan *unrolled, size_t kept, const vx_plan *listed,
                          vx_version *version) {
    vx_parts parts = {0};
    if (unrolled)
        bs_vx_add_parts(&parts, unrolled, kept);
    if (listed)
        bs_vx_add_parts(&parts, listed, SIZE_MAX);
    // A blank frame has no batch, but a move that its caller began must still be ended.
    static const vx_vectors none;
    if (!parts.count && build->options.moved)
        *BS_APPEND(parts) = (vx_part){.plan = unrolled ? unrolled : listed, .vectors = &none};
    *version = bs_vx_write_parts(build, &parts);
    bool fits = true;
    BS_EACH(const vx_part, part, parts)
        fits &= part->cycles <= part->plan->pace.rules->zero_interval;
    free(parts.at);
    if (!fits)
        bs_buffer_free(&version->code.text);
    return fits;
}

static void add_version(const writer *self, size_t index, vx_version version) {
    bs_versions *figures = &self->figures[index];
    figures->cost[figures->count] = version.code.clock;
    figures->bytes[figures->count] = version.code.bytes;
    self->candidates[index].versions[figures->count++] = version;
}

static void write_unrolled(void *context, size_t index, int worker) {
    (void)worker;
    const writer *self = context;
    const vx_build *build = self->build;
    const vx_routine *routine = &build->routines.at[index];
    if (routine->alias || vx_strokes_of(routine)->count * LEAST_UNROLLED > VECTREX_CARTRIDGE_BYTES)
        return;
    vx_plan *plan = bs_vx_plan(build, vx_strokes_of(routine), false, build->request->effort);
    self->candidates[index].unrolled = plan;
    vx_version version;
    if (plan && write_version(build, plan, SIZE_MAX, NULL, &version))
        add_version(self, index, version);
}

static void write_listed(void *context, size_t index, int worker) {
    (void)worker;
    const writer *self = context;
    const vx_build *build = self->build;
    const vx_routine *routine = &build->routines.at[index];
    if (routine->alias || build->options.idle_calls.count)
        return;
    // A large drawing that only just overflows the cartridge ends up as a mixture, not as this.
    bool is_last_resort = !build->request->max_bytes && self->candidates[index].unrolled &&
                          vx_strokes_of(routine)->count > LARGE;
    vx_plan *plan =
        bs_vx_plan(build, vx_strokes_of(routine), true, is_last_resort ? 0 : build->request->effort);
    vx_version version;
    if (plan && write_version(build, NULL, 0, plan, &version))
        add_version(self, index, version);
    bs_vx_plan_free(plan);
}

// Keeps some batches unrolled, and makes a list of the other strokes.
static bool write_mixture(const vx_build *build, const vx_parts *parts, size_t kept, vx_version *version) {
    const vx_plan *unrolled = parts->at->plan;
    bs_strokes rest = {0};
    for (size_t i = kept; i < parts->count; i++) {
        BS_EACH(const vx_vector, vector, *parts->at[i].vectors) {
            if (!vector->lit)
                continue;
            bs_stroke stroke = unrolled->task.strokes.at[vector->stroke];
            for (int end = 0; end < 2; end++)
                stroke.ends[end] = bs_between((bs_point){0}, stroke.ends[end], 1.0 / VECTREX_UNIT);
            *BS_APPEND(rest) = stroke;
        }
    }
    vx_plan *listed = bs_vx_plan(build, &rest, true, build->request->effort);
    bool good = listed && write_version(build, unrolled, kept, listed, version);
    bs_vx_plan_free(listed);
    free(rest.at);
    return good;
}

// Unrolls as many batches of a list as `spare` bytes pay for. Returns the bytes still spare.
static size_t unroll_partly(const writer *self, size_t index, size_t spare) {
    bs_versions *figures = &self->figures[index];
    if (figures->count < 2 || figures->chosen == 0)
        return spare;
    vx_parts parts = {0};
    bs_vx_add_parts(&parts, self->candidates[index].unrolled, SIZE_MAX);
    size_t vectors = 0, kept = 0, listed = figures->bytes[1];
    BS_EACH(const vx_part, part, parts)
        vectors += part->vectors->count;
    for (size_t unrolled = 0; kept + 1 < parts.count; kept++) {
        unrolled += parts.at[kept].vectors->count;
        if (unrolled * (figures->bytes[0] - listed) > spare * vectors)
            break;
    }
    for (vx_version version; kept && figures->chosen == 1; kept--) {
        if (!write_mixture(self->build, &parts, kept, &version))
            continue;
        if (version.code.bytes > listed + spare || version.code.clock >= figures->cost[1]) {
            bs_buffer_free(&version.code.text);
            continue;
        }
        figures->chosen = figures->count;
        add_version(self, index, version);
    }
    free(parts.at);
    return spare + listed - figures->bytes[figures->chosen];
}

static bool fit(const writer *self, size_t budget, bs_diagnostics *diagnostics) {
    size_t count = self->build->routines.count, spare = budget;
    if (!bs_fit_budget(self->figures, count, budget, diagnostics))
        return false;
    for (size_t i = 0; i < count; i++)
        spare -= self->figures[i].bytes[self->figures[i].chosen];
    for (size_t i = 0; i < count; i++)
        spare = unroll_partly(self, i, spare);
    return true;
}

// ---- Fitting ----

static bool too_large(const writer *self, size_t bytes, bs_diagnostics *diagnostics) {
    return bs_bad_input(diagnostics,
                        "%s: the routines need at least %zu bytes, and a cartridge has room for %zu. "
                        "Simplify the art, or raise --tolerance.",
                        self->build->routines.at->drawing->source, bytes, self->budget);
}

// The bytes of the smallest versions; SIZE_MAX if a routine has none.
static size_t least_bytes(const writer *self, const vx_routine **lacking) {
    size_t total = 0;
    for (size_t i = 0; i < self->build->routines.count; i++) {
        size_t least = SIZE_MAX;
        for (int version = 0; version < self->figures[i].count; version++)
            least = BS_MIN(least, self->figures[i].bytes[version]);
        *lacking = &self->build->routines.at[i];
        if (least == SIZE_MAX)
            return SIZE_MAX;
        total += least;
    }
    return total;
}

// No version is smaller. Each stroke is a vector, and so is the move between two loose ends.
static size_t floor_in_bytes(const vx_build *build, const bs_strokes *strokes) {
    return strokes->count * (build->options.idle_calls.count ? LEAST_UNROLLED : LEAST_LISTED) +
           bs_count_loose_ends(strokes, (double)VX_TOUCHING / VECTREX_UNIT) / 2 * LEAST_LISTED;
}

static bool write_versions(writer *self, bs_diagnostics *diagnostics) {
    const vx_build *build = self->build;
    const bs_request *request = build->request;
    const vx_routine *lacking;
    size_t count = build->routines.count, floor = 0,
           asked = request->max_bytes ? (size_t)request->max_bytes : SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        self->figures[i].count = build->routines.at[i].alias != NULL;
        floor += self->figures[i].count ? 0 : floor_in_bytes(build, vx_strokes_of(&build->routines.at[i]));
    }
    if (floor > self->budget)
        return too_large(self, floor, diagnostics);
    if (request->goal != BS_FOR_SIZE)
        bs_run_tasks(&request->workers, "searching", count, write_unrolled, self);
    if (request->goal == BS_FOR_SIZE || least_bytes(self, &lacking) > BS_MIN(asked, self->budget))
        bs_run_tasks(&request->workers, "making lists", count, write_listed, self);
    size_t least = least_bytes(self, &lacking);
    if (least == SIZE_MAX)
        return bs_bad_input(diagnostics, "%s: frame %d cannot be drawn within the %s rules. %s",
                            lacking->drawing->source, lacking->frame,
                            bs_vectrex_profiles[build->options.profile].name,
                            build->options.kind == VX_GLYPH
                                ? "A glyph must fit between two zeros: simplify it, or use --sprite."
                                : "Bring it nearer to its --origin, or lower --moved.");
    return least > self->budget ? too_large(self, least, diagnostics)
                                : fit(self, BS_MIN(asked, self->budget), diagnostics);
}

// What a cartridge has left, after all that goes with the routines.
static size_t room_for_routines(const vx_build *build) {
    size_t addresses = build->routines.count * (bs_setting(build->request->settings, "demo") ? 3 : 1);
    vx_functions functions = bs_vx_list_functions(build, true);
    free(functions.at);
    size_t others = DEMO_BYTES + VX_FUNCTION_BYTES * functions.count + build->runtime.code.bytes +
                    build->tables.bytes + 2 * addresses +
                    STUB_BYTES * (build->art.drawings.count + build->options.idle_calls.count) +
                    (build->options.syntax == VX_BINARY ? (size_t)build->options.origin : 0);
    return VECTREX_CARTRIDGE_BYTES - BS_MIN(others, VECTREX_CARTRIDGE_BYTES);
}

bool bs_vx_write_routines(vx_build *build, bs_diagnostics *diagnostics) {
    size_t count = build->routines.count;
    writer self = {.build = build,
                   .budget = room_for_routines(build),
                   .candidates = bs_alloc(count, sizeof(candidate)),
                   .figures = bs_alloc(count, sizeof(bs_versions))};
    bool good = write_versions(&self, diagnostics);
    for (size_t i = 0; i < count; i++) {
        build->routines.at[i].version = self.candidates[i].versions[self.figures[i].chosen];
        for (int version = 0; version < self.figures[i].count; version++)
            if (version != self.figures[i].chosen)
                bs_buffer_free(&self.candidates[i].versions[version].code.text);
        bs_vx_plan_free(self.candidates[i].unrolled);
    }
    free(self.candidates);
    free(self.figures);
    return good;
}
