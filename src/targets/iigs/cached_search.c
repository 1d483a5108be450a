// The search's results as bytes, for the cache. A body is straight code with no symbols in it.
#include "targets/cache.h"
#include "targets/iigs/build.h"
#include "targets/iigs/search.h"

typedef struct {
    const iigs_plan *plan;
    const iigs_prices *prices;
    bool data_bank_1;
    unsigned spared;
    int effort;
} problem;

static void search(const void *context, bs_buffer *bytes) {
    const problem *task = context;
    iigs_body body = bs_iigs_search(task->plan, task->prices, task->data_bank_1, task->spared, task->effort);
    bs_buffer_add_le(bytes, (uint32_t)body.cost, 4);
    bs_buffer_add_le(bytes, body.moves_stack, 1);
    BS_EACH(const bs_w65_line, line, body.code.lines) {
        size_t comment_size = line->comment ? strlen(line->comment) : 0;
        bs_buffer_add_le(bytes, line->opcode, 1);
        bs_buffer_add_le(bytes, (uint32_t)line->value, 4);
        bs_buffer_add_le(bytes, (uint32_t)comment_size, 1);
        bs_buffer_add(bytes, line->comment ? line->comment : "", comment_size);
    }
    bs_w65_free(&body.code);
}

static bool unpack_line(bs_reader *bytes, bs_w65_code *code) {
    const bs_w65_opcode *opcode = &bs_w65_opcodes[bs_take_le(bytes, 1)];
    int32_t value = (int32_t)bs_take_le(bytes, 4);
    uint32_t comment_size = bs_take_le(bytes, 1);
    const char *comment = (const char *)bs_take(bytes, comment_size);
    if (bytes->overrun || opcode->mode == W65_REL)
        return false;
    bs_w65_op(code, opcode->mnemonic, opcode->mode, value);
    if (comment_size)
        bs_w65_comment(code, "%.*s", (int)comment_size, comment);
    return true;
}

static bool unpack(const void *context, bs_reader *bytes, void *result) {
    (void)context;
    iigs_body *body = result;
    *body = (iigs_body){.cost = (int32_t)bs_take_le(bytes, 4)};
    body->moves_stack = bs_take_le(bytes, 1);
    bool good = !bytes->overrun;
    while (good && bytes->left)
        good = unpack_line(bytes, &body->code);
    if (!good)
        bs_w65_free(&body->code);
    return good;
}

iigs_body bs_iigs_cached_search(const iigs_build *build, const iigs_plan *plan, const iigs_prices *prices,
                                unsigned spared, int effort) {
    problem task = {.plan = plan,
                    .prices = prices,
                    .data_bank_1 = !build->options.mr_sprite,
                    .spared = spared,
                    .effort = effort};
    bs_buffer key = {0};
    bs_buffer_printf(&key, "iigs body %d %u %d %d %d", effort, spared, task.data_bank_1, prices->bus_time,
                     prices->byte);
    bs_iigs_plan_key(plan, &key);
    iigs_body body;
    bs_cached(build->raster.request->cache, &key,
              &(bs_search){.context = &task, .search = search, .unpack = unpack}, &body);
    bs_buffer_free(&key);
    return body;
}
