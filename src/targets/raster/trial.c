// The pixel oracle. It lays out a screen that keeps the job's promises and is otherwise hostile, has the
// harness make the call, and works out from the job alone what each pixel may then hold. Only the area is
// prepared and compared, since the harness catches a write anywhere else as it happens.
#include "base/random.h"
#include "targets/raster/back_end.h"
#include "targets/raster/routines.h"

bs_harness *bs_open_harness(const bs_raster_build *build) {
    bs_harness *harness = bs_alloc(1, build->back_end->harness->size);
    harness->build = build;
    build->back_end->harness->open(harness);
    return harness;
}

void bs_close_harness(bs_harness *harness) {
    if (!harness)
        return;
    harness->build->back_end->harness->close(harness);
    free(harness->fault);
    free(harness);
}

void bs_harness_fault(bs_harness *harness, const char *format, ...) {
    if (harness->fault)
        return;
    va_list arguments;
    va_start(arguments, format);
    harness->fault = bs_vformat(format, arguments);
    va_end(arguments);
}

// `row` counts from the top of the job's box.
static uint32_t rgb_of(const bs_raster_build *build, uint32_t pixel, int row) {
    if (build->screen.limits.colours == BS_DIRECT_COLOUR)
        return build->back_end->rgb_of(pixel);
    return bs_art_colour(&build->art, (int32_t)pixel, row);
}

// ---- The trace ----

void bs_trace_paint(bs_harness *harness, bs_box box, uint32_t pixel) {
    const bs_trial *trial = harness->trial;
    const bs_raster_job *job = trial->job;
    box = bs_box_moved(box, -trial->x, -trial->y);
    // The rest of a unit is written back as it was, and is not shown.
    if (box.left == box.right && box.top == box.bottom && bs_job_after(job, box.left, box.top) == BS_KEPT)
        return;
    box = bs_box_moved(box, -job->box.left, -job->box.top);
    *BS_APPEND(harness->trace->marks) = (bs_mark){.kind = BS_PAINTED,
                                                  .step = harness->trace->steps.count,
                                                  .x = (float)box.left,
                                                  .y = (float)box.top,
                                                  .x2 = (float)box.right,
                                                  .y2 = (float)box.bottom,
                                                  .rgb = rgb_of(harness->build, pixel, box.top)};
}

void bs_trace_instruction(bs_harness *harness, char *text, double cost) {
    *BS_APPEND(harness->trace->steps) = (bs_step){.text = text, .cost = (float)cost};
}

// ---- A trial ----

// Three pictures of the area.
typedef struct {
    uint32_t *before, *after;
    uint32_t *other; // what a copy takes from
} pictures;

static bs_box area_of(const bs_screen *screen, const bs_trial *trial) {
    bs_box exact = bs_box_intersection(bs_box_moved(trial->job->box, trial->x, trial->y), trial->window);
    if (bs_box_is_empty(exact))
        return bs_box_at(0, 0, 0, 0);
    bs_box widened = exact;
    widened.left &= -screen->unit;
    widened.right |= screen->unit - 1;
    // The end of one row shares a unit with the start of the next, where art is as wide as the screen.
    return bs_box_width(widened) > screen->width ? exact : widened;
}

static void lay_out(const bs_harness *harness, const pictures *picture) {
    const bs_trial *trial = harness->trial;
    const bs_raster_build *build = harness->build;
    uint32_t mask = build->screen.pixel_mask;
    bs_random random = {trial->seed};
    size_t i = 0;
    for (int y = harness->area.top; y <= harness->area.bottom; y++)
        for (int x = harness->area.left; x <= harness->area.right; x++, i++) {
            int32_t known = bs_job_before(trial->job, x - trial->x, y - trial->y);
            uint32_t noise = (uint32_t)bs_random_next(&random) & mask;
            uint32_t unknown = trial->fill == BS_RANDOM_FILL ? noise : (uint32_t)trial->fill * mask;
            picture->other[i] = ~unknown & mask; // so that no copy can be left out unnoticed
            if (known >= 0)
                picture->before[i] = build->colours[known];
            else
                picture->before[i] = known == BS_COPIED ? picture->other[i] : unknown;
        }
}

static void call(bs_harness *harness, const bs_raster_routine *routine) {
    bool is_own = routine == harness->trial->routine;
    bs_trace *trace = harness->trace;
    harness->trace = is_own ? trace : NULL;
    int64_t cost = harness->build->back_end->harness->call(harness, routine);
    harness->trace = trace;
    if (is_own)
        harness->cost = cost;
}

// Saving and putting back can only be judged together.
static void make_calls(bs_harness *harness, const pictures *picture) {
    const bs_harness_type *type = harness->build->back_end->harness;
    const bs_raster_routine *routine = harness->trial->routine;
    const bs_action_facts *facts = &bs_actions[routine->action];
    if (facts->takes_buffer) {
        const bs_raster_routine *partner =
            bs_find_routine(harness->build, routine->sprite, routine->frame_number, routine->style,
                            facts->partner, routine->phase);
        bool saves = facts->operation == BS_SAVES;
        type->put(harness, BS_ON_SCREEN, picture->other);
        call(harness, saves ? routine : partner);
        routine = saves ? partner : routine;
    }
    if (harness->trial->job->operation == BS_RESTORES)
        type->put(harness, BS_ON_BACKGROUND, picture->other);
    type->put(harness, BS_ON_SCREEN, picture->before);
    if (!harness->fault)
        call(harness, routine);
}

// What the job asks of a pixel of the screen, given the window.
static int32_t asked_at(const bs_trial *trial, int x, int y) {
    return bs_box_holds(trial->window, x, y) ? bs_job_after(trial->job, x - trial->x, y - trial->y) : BS_KEPT;
}

static bool shares_unit_with_copy(const bs_harness *harness, int x, int y) {
    int unit = harness->build->screen.unit;
    for (int other = x & -unit; other < (x & -unit) + unit; other++)
        if (asked_at(harness->trial, other, y) == BS_COPIED)
            return true;
    return false;
}

static uint32_t expected_at(const bs_harness *harness, const pictures *picture, size_t i, int x, int y) {
    const bs_raster_job *job = harness->trial->job;
    int32_t asked = asked_at(harness->trial, x, y);
    if (asked >= 0 && harness->trial->inked)
        return harness->trial->ink;
    if (asked >= 0)
        return harness->build->colours[asked] | (job->operation == BS_MERGES ? picture->before[i] : 0);
    if (asked != BS_KEPT)
        return asked == BS_COPIED ? picture->other[i] : picture->after[i];
    if (!bs_copies(job->operation) || job->slack == BS_EXACT)
        return picture->before[i];
    bool chose_to_copy = job->slack == BS_WHOLE_BOX && picture->after[i] == picture->other[i];
    return chose_to_copy || shares_unit_with_copy(harness, x, y) ? picture->other[i] : picture->before[i];
}

static void compare(bs_harness *harness, const pictures *picture) {
    const bs_trial *trial = harness->trial;
    bs_box box = bs_box_moved(trial->job->box, trial->x, trial->y);
    size_t i = 0;
    for (int y = harness->area.top; y <= harness->area.bottom; y++)
        for (int x = harness->area.left; x <= harness->area.right; x++, i++) {
            uint32_t expected = expected_at(harness, picture, i, x, y);
            if (picture->after[i] != expected) {
                bs_harness_fault(harness, "the pixel (%d, %d) of its box is $%X, not $%X", x - box.left,
                                 y - box.top, picture->after[i], expected);
                return;
            }
            if (harness->seen && asked_at(trial, x, y) != BS_KEPT)
                harness->seen->pixels[bs_job_index(trial->job, x - trial->x, y - trial->y)] =
                    BS_OPAQUE | rgb_of(harness->build, picture->after[i], y - box.top);
        }
}

bool bs_run_trial(bs_harness *harness, const bs_trial *trial) {
    if (harness->fault)
        return false;
    harness->trial = trial;
    harness->area = area_of(&harness->build->screen, trial);
    size_t count = (size_t)bs_box_width(harness->area) * (size_t)bs_box_height(harness->area);
    uint32_t *pixels = bs_alloc(3 * count, sizeof *pixels);
    pictures picture = {.before = pixels, .after = pixels + count, .other = pixels + 2 * count};

    lay_out(harness, &picture);
    make_calls(harness, &picture);
    if (!harness->fault) {
        harness->build->back_end->harness->get(harness, picture.after);
        compare(harness, &picture);
    }
    free(pixels);
    harness->trial = NULL;
    if (!harness->fault)
        return true;
    char *placed = bs_format("at (%d, %d), %s", trial->x, trial->y, harness->fault);
    free(harness->fault);
    harness->fault = placed;
    return false;
}
