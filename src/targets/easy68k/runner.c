#include "targets/easy68k/runner.h"

#include "base/random.h"
#include "cpu/m68000_disassemble.h"

enum {
    RETURN = 0x800,
    STACK_END = 0x8000,
    STACK_BYTES = 256,
    MOST_INSTRUCTIONS = 1 << 26,
    STALE_COLOUR = 1, // it has no alpha, as every real colour has
    TRAP_14_AND_RTS = 0x4E4E4E75,
};

static void fail(easy_runner *runner, const char *what) {
    if (!runner->fault)
        runner->fault = bs_format("it %s", what);
    runner->cpu->deadline = 0;
}

static bool is_allowed(const easy_runner *runner, bs_box box) {
    return bs_box_holds(runner->allowed, box.left, box.top) &&
           bs_box_holds(runner->allowed, box.right, box.bottom);
}

static void observe(void *context, bs_box box, uint32_t colour) {
    easy_runner *runner = context;
    box = bs_box_moved(box, runner->left, runner->top);
    if (!is_allowed(runner, box))
        fail(runner, "painted outside its picture");
    else if (runner->painted)
        runner->painted(runner->context, box, colour & BS_RGB);
}

// ---- Traps ----

static bool is_certain(const easy_runner *runner, int task, const uint32_t *d) {
    bool one_column = (int16_t)d[1] == (task == EASY_LINE_TO ? runner->canvas.pen_x : (int16_t)d[3]);
    bool one_row = (int16_t)d[2] == (task == EASY_LINE_TO ? runner->canvas.pen_y : (int16_t)d[4]);
    switch (task) {
    case EASY_SET_PEN:
    case EASY_SET_FILL: return d[1] <= BS_RGB;
    case EASY_POINT: return true;
    case EASY_LINE: return one_column || one_row;
    case EASY_LINE_TO: return runner->pen_placed && (one_column || one_row);
    case EASY_RECTANGLE: return !(one_column && one_row);
    default: return false;
    }
}

static void serve_task(easy_runner *runner) {
    int task = (uint8_t)runner->cpu->r[0];
    uint32_t d[5];
    memcpy(d, runner->cpu->r, sizeof d);
    for (int i = 1; i < 5 && task >= EASY_POINT; i++)
        d[i] -= (uint32_t)(i % 2 ? runner->left : runner->top);
    if (is_certain(runner, task, d))
        bs_canvas_draw(&runner->canvas, task, d);
    else
        fail(runner, "drew in a way whose pixels are not certain");
    runner->pen_placed = task == EASY_LINE || task == EASY_LINE_TO;
    runner->traps++;
}

static bool must_keep(const easy_runner *runner, int number) {
    return number >= (runner->program->draft.for_c ? 2 : 5) && number != M68_A0 && number != M68_A0 + 1;
}

// Stands in for the routine of --restore, and spoils all that one may.
static void restore_rectangle(easy_runner *runner) {
    static const int registers[] = {3, 4, 1, 2};
    bs_m68000 *cpu = runner->cpu;
    int arguments[4];
    for (uint32_t i = 0; i < 4; i++)
        arguments[i] = runner->program->draft.for_c ? (int32_t)bs_m68_peek(cpu, cpu->r[M68_SP] + 4 + 4 * i, 4)
                                                    : (int16_t)cpu->r[registers[i]];
    bs_box box = bs_box_at(arguments[0], arguments[1], arguments[2], arguments[3]);
    if (!runner->background || !is_allowed(runner, box)) {
        fail(runner, "restored outside its picture");
        return;
    }
    for (int y = box.top; y <= box.bottom; y++)
        for (int x = box.left; x <= box.right; x++) {
            int at = (y - runner->top) * runner->canvas.bitmap.width + x - runner->left;
            runner->canvas.bitmap.pixels[at] = BS_OPAQUE | runner->background[at];
        }
    for (int i = 0; i < M68_SP; i++)
        if (!must_keep(runner, i))
            cpu->r[i] = ~cpu->r[i];
    runner->canvas.pen = STALE_COLOUR;
    runner->canvas.fill = STALE_COLOUR;
}

static bool intercept(void *context, int vector) {
    easy_runner *runner = context;
    if (runner->cpu->instruction == RETURN) {
        runner->returned = true;
        runner->cpu->deadline = 0;
    } else if (runner->cpu->instruction == EASY_OUTSIDE_ROUTINE) {
        restore_rectangle(runner);
    } else if (vector == M68_TRAPS + 15) {
        serve_task(runner);
    } else {
        fail(runner, "caused an exception");
    }
    return true;
}

// ---- Memory ----

static bool lies_in(uint32_t address, int size, uint32_t start, uint32_t end) {
    return address >= start && address + (uint32_t)size <= end;
}

static bs_m68_permission watch(void *context, uint32_t address, int size, bool writing) {
    easy_runner *runner = context;
    if (lies_in(address, size, STACK_END - STACK_BYTES, STACK_END) ||
        lies_in(address, size, runner->variables, runner->variables_end))
        return M68_ALLOW;
    if (writing) {
        fail(runner, "wrote to memory");
        return M68_IGNORE;
    }
    // MOVEM reads a word more than it loads.
    uint32_t code_end = EASY_ORIGIN + (uint32_t)easy_program_bytes(runner->program) + 2;
    if (!lies_in(address, size, EASY_ORIGIN, code_end) &&
        !lies_in(address, size, EASY_SCRATCH, EASY_SCRATCH_END) &&
        !lies_in(address, size, STACK_END, STACK_END + 4 * (1 + EASY_MOST_ARGUMENTS)))
        fail(runner, "read memory that is not its own");
    return M68_ALLOW;
}

// ---- Calls ----

void bs_easy_open_runner(easy_runner *runner, const easy_program *program) {
    *runner = (easy_runner){.program = program, .cpu = bs_m68_new()};
    runner->cpu->hooks = (bs_m68_hooks){.intercept = intercept, .watch = watch, .context = runner};
    bs_m68_poke(runner->cpu, RETURN, UINT32_MAX, 4);
    bs_m68_poke(runner->cpu, EASY_OUTSIDE_ROUTINE, TRAP_14_AND_RTS, 4);
    memcpy(runner->cpu->memory + EASY_ORIGIN, program->assembly.segments.at->bytes.data,
           easy_program_bytes(program));
}

void bs_easy_close_runner(easy_runner *runner) {
    bs_m68_free(runner->cpu);
    bs_picture_free(&runner->canvas.bitmap);
}

static void step_and_report(easy_runner *runner) {
    bs_buffer text = {0};
    bs_m68_disassemble(runner->cpu, runner->cpu->pc, &text);
    bs_m68_run(runner->cpu, 1);
    runner->executed(runner->context, (char *)text.data);
}

static void run(easy_runner *runner, uint32_t entry) {
    bs_m68000 *cpu = runner->cpu;
    runner->canvas = (bs_canvas){.bitmap = runner->canvas.bitmap,
                                 .pen = STALE_COLOUR,
                                 .fill = STALE_COLOUR,
                                 .mode = EASY_COPY_MODE,
                                 .pen_width = 1,
                                 .observe = observe,
                                 .context = runner};
    runner->traps = 0;
    runner->returned = false;
    runner->pen_placed = false;
    runner->fault = NULL;
    bs_m68_poke(cpu, STACK_END, RETURN, 4);
    cpu->r[M68_SP] = STACK_END;
    cpu->pc = entry;
    cpu->instructions = 0;
    cpu->cycles = 0;
    while (!runner->returned && !runner->fault) {
        if (runner->executed && cpu->pc != RETURN)
            step_and_report(runner);
        else
            bs_m68_run(cpu, MOST_INSTRUCTIONS);
        if (cpu->instructions >= MOST_INSTRUCTIONS)
            fail(runner, "never returned");
    }
    runner->instructions = (int64_t)cpu->instructions - 1; // but for the one at RETURN
    runner->cycles = (int64_t)cpu->cycles;
}

char *bs_easy_run_unwatched(easy_runner *runner, uint32_t entry) {
    runner->cpu->watched = false;
    run(runner, entry);
    return runner->fault;
}

static void pass_arguments(easy_runner *runner, const easy_call *call) {
    bs_m68000 *cpu = runner->cpu;
    bs_random random = {call->seed};
    bs_random_fill(&random, (uint8_t *)cpu->r, sizeof cpu->r);
    bs_random_fill(&random, cpu->memory + STACK_END + 4, 4 * EASY_MOST_ARGUMENTS);
    for (uint32_t i = 0; call->registers[i]; i++) {
        uint32_t value = (uint32_t)call->arguments[i];
        if (runner->program->draft.for_c) {
            bs_m68_poke(cpu, STACK_END + 4 + 4 * i, value, 4);
        } else if (call->registers[i] == 'a') {
            cpu->r[M68_A0 + 1] = value;
        } else if (call->registers[i] == 'L') {
            cpu->r[1] = value;
        } else {
            uint32_t *own = &cpu->r[call->registers[i] - '0'];
            *own = *own << 16 | (uint16_t)value;
        }
    }
}

char *bs_easy_call(easy_runner *runner, const easy_call *call) {
    bs_m68000 *cpu = runner->cpu;
    uint32_t before[M68_SP];
    pass_arguments(runner, call);
    memcpy(before, cpu->r, sizeof before);
    cpu->watched = true;
    run(runner, call->entry);
    for (int i = 0; i < M68_SP; i++)
        if (must_keep(runner, i) && cpu->r[i] != before[i])
            fail(runner, "changed a register that it must keep");
    if (cpu->r[M68_SP] != STACK_END + 4)
        fail(runner, "moved the stack");
    return runner->fault;
}

void bs_easy_put_pixels(easy_runner *runner, const uint32_t *pixels) {
    bs_picture *bitmap = &runner->canvas.bitmap;
    size_t count = bs_picture_pixels(bitmap);
    for (size_t i = 0; i < count; i++)
        bitmap->pixels[i] = BS_OPAQUE | pixels[i];
}

void bs_easy_get_pixels(const easy_runner *runner, uint32_t *pixels) {
    const bs_picture *bitmap = &runner->canvas.bitmap;
    size_t count = bs_picture_pixels(bitmap);
    for (size_t i = 0; i < count; i++)
        pixels[i] = BS_OPAQUE ^ bitmap->pixels[i];
}
