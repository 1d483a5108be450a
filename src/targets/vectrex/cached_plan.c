// A plan as bytes, for the cache: how it was attempted, and each batch's vectors. The code is written afresh.
#include "targets/vectrex/routine.h"

typedef struct {
    const vx_build *build;
    const bs_strokes *strokes;
    bool compact;
    int effort;
} question;

static void add_number(bs_buffer *bytes, int number) {
    bs_buffer_add_le(bytes, (uint32_t)number, 4);
}

// A number out of its range spoils the reader.
static int take_number(bs_reader *bytes, int least, int most) {
    int number = (int32_t)bs_take_le(bytes, 4);
    bytes->overrun |= number < least || number > most;
    return bytes->overrun ? least : number;
}

static void write_key(const question *asked, bs_buffer *key) {
    const vx_options *options = &asked->build->options;
    const int numbers[] = {asked->compact,
                           asked->effort,
                           options->profile,
                           options->ramp,
                           (int)options->kind,
                           options->moved,
                           options->advance,
                           options->keeps_brightness,
                           (int)options->idle_calls.count};
    bs_buffer_printf(key, "vectrex plan");
    for (size_t i = 0; i < BS_COUNT(numbers); i++)
        add_number(key, numbers[i]);
    BS_EACH(const vx_idle_call, call, options->idle_calls)
        add_number(key, call->cycles);
    bs_buffer_add(key, &asked->build->art.tolerance, sizeof asked->build->art.tolerance);
    BS_EACH(const bs_stroke, stroke, *asked->strokes) {
        bs_buffer_add(key, stroke->ends, sizeof stroke->ends);
        add_number(key, stroke->brightness);
    }
}

static void search(const void *context, bs_buffer *bytes) {
    const question *asked = context;
    vx_plan *plan = bs_vx_search(asked->build, asked->strokes, asked->compact, asked->effort);
    add_number(bytes, plan != NULL);
    if (!plan)
        return;
    add_number(bytes, plan->attempt.mover);
    add_number(bytes, plan->attempt.cut);
    BS_EACH(const vx_batch, batch, plan->route.batches) {
        add_number(bytes, (int)batch->vectors.count);
        BS_EACH(const vx_vector, vector, batch->vectors) {
            const int fields[] = {vector->x,          vector->y,   vector->time,
                                  vector->brightness, vector->lit, vector->stroke};
            for (size_t i = 0; i < BS_COUNT(fields); i++)
                add_number(bytes, fields[i]);
        }
    }
    bs_vx_plan_free(plan);
}

static vx_vector take_vector(bs_reader *bytes, const vx_plan *plan) {
    vx_vector vector = {0};
    vector.x = take_number(bytes, -INT8_MAX, INT8_MAX);
    vector.y = take_number(bytes, -INT8_MAX, INT8_MAX);
    vector.time = take_number(bytes, plan->pace.shortest, plan->pace.longest);
    vector.brightness = take_number(bytes, 0, BS_BRIGHTEST);
    vector.lit = take_number(bytes, 0, 1);
    vector.stroke = take_number(bytes, vector.lit ? 0 : -1, (int)plan->task.strokes.count - 1);
    return vector;
}

static bool unpack(const void *context, bs_reader *bytes, void *result) {
    const question *asked = context;
    vx_plan **found = result;
    *found = NULL;
    if (!take_number(bytes, 0, 1))
        return !bytes->overrun;
    vx_attempt attempt = {.compact = asked->compact, .effort = asked->effort};
    attempt.mover = take_number(bytes, 0, asked->build->runtime.mover_count - 1);
    attempt.cut = take_number(bytes, 0, VX_CUTS - 1);
    vx_plan *plan = bs_vx_new_plan(asked->build, asked->strokes, attempt);
    while (bytes->left && !bytes->overrun) {
        vx_batch *batch = BS_APPEND(plan->route.batches);
        for (int left = take_number(bytes, 0, UINT16_MAX); left > 0 && !bytes->overrun; left--)
            *BS_APPEND(batch->vectors) = take_vector(bytes, plan);
    }
    if (bytes->overrun) {
        bs_vx_plan_free(plan);
        return false;
    }
    *found = plan;
    return true;
}

vx_plan *bs_vx_plan(const vx_build *build, const bs_strokes *strokes, bool compact, int effort) {
    question asked = {.build = build, .strokes = strokes, .compact = compact, .effort = effort};
    bs_buffer key = {0};
    vx_plan *plan = NULL;
    write_key(&asked, &key);
    bs_cached(build->request->cache, &key,
              &(bs_search){.context = &asked, .search = search, .unpack = unpack}, &plan);
    bs_buffer_free(&key);
    return plan;
}
