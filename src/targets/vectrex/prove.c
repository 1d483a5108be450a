// Assembles the output, and runs each routine as a game would: soon after another, and at the corners of
// where it may be. That is done with a beam that lags and, if the rules promise it, with one that does not.
#include "targets/routines.h"
#include "targets/vectrex/picture.h"
#include "targets/vectrex/plain.h"
#include "targets/vectrex/proof.h"
#include "targets/vectrex/task.h"

enum { CALLERS_BRIGHTNESS = 77 };
enum { IDLE_FIGURE, PLAIN_FIGURE, FRAME_FIGURE };

// ---- What the parts share ----

int bs_vx_symbol(const vx_program *program, const char *name, const char *ending) {
    char *symbol = bs_format("%s%s", name, ending);
    const bs_definition *found = bs_assembly_find(&program->assembly, symbol);
    free(symbol);
    return found ? found->value : VECTREX_BIOS;
}

vx_harness *bs_vx_start_harness(const vx_program *program, int lag) {
    const vx_options *options = &program->build->options;
    vx_harness *harness = bs_vx_harness_new(&program->image, options->profile, options->ramp);
    harness->console->beam.lag = lag;
    harness->console->cpu.dp = VECTREX_RAM >> 8;
    if (options->idle_calls.count)
        harness->first_stand_in = bs_vx_symbol(program, options->idle_calls.at->name, "");
    bs_vx_call(harness, bs_vx_symbol(program, "blit_begin", ""), 0, VX_QUICKEST_CALL);
    return harness;
}

char *bs_vx_finish_harness(vx_harness *harness) {
    const char *beam = harness->console->beam.lag ? "" : ", on a beam with no lag";
    char *fault = harness->fault ? bs_format("%s%s", harness->fault, beam) : NULL;
    bs_vx_harness_free(harness);
    return fault;
}

bool bs_vx_passed(const vx_build *build, const char *part, char *fault, bs_diagnostics *diagnostics) {
    if (!fault)
        return true;
    bs_report(diagnostics, BS_CHECK_FAILED,
              "%s: %s failed its proof: %s. Nothing was written. This is a fault in Blitsmith: please "
              "report it with the art.",
              build->art.drawings.at->source, part, fault);
    free(fault);
    return false;
}

void bs_vx_expect(const vx_build *build, const vx_routine *routine, double offset, int callers_brightness,
                  bs_strokes *expected) {
    const vx_options *options = &build->options;
    int brightness = options->keeps_brightness   ? callers_brightness
                     : options->kind == VX_GLYPH ? bs_vx_font_brightness(routine->drawing)
                                                 : 0;
    BS_EACH(const bs_stroke, stroke, *vx_strokes_of(routine)) {
        const bs_point *ends = stroke->ends;
        *BS_APPEND(*expected) =
            (bs_stroke){.ends = {{ends[0].x + offset, ends[0].y}, {ends[1].x + offset, ends[1].y}},
                        .brightness = brightness ? brightness : stroke->brightness};
    }
}

static bool promises_no_lag(const vx_build *build) {
    return bs_vectrex_profiles[build->options.profile].most_unlit != VECTREX_UNBOUNDED;
}

// ---- One routine ----

typedef struct {
    const vx_program *program;
    bs_result *result;
    const vx_routine *routine;
    vx_harness *harness;
    bs_strokes expected;
    int64_t idle; // of the routine's last call
} trial;

static void call_runtime(const trial *self, const char *name, int d) {
    bs_vx_call(self->harness, bs_vx_symbol(self->program, name, ""), d, VX_QUICKEST_CALL);
}

static void check_idle_calls(const trial *self) {
    const vx_options *options = &self->program->build->options;
    vx_harness *harness = self->harness;
    bool same = harness->idle_calls.count == options->idle_calls.count;
    for (size_t i = 0; same && i < options->idle_calls.count; i++)
        same = harness->idle_calls.at[i] == bs_vx_symbol(self->program, options->idle_calls.at[i].name, "");
    if (!same)
        bs_vx_fault(harness, "it does not make the --idle calls once each and in order");
}

// Draws it once, or a run of glyphs as long as `room` allows. Returns the routine's cycles.
static int64_t draw(trial *self, bs_point at, double room, bool hurried, bs_trace *trace) {
    const vx_program *program = self->program;
    const vx_options *options = &program->build->options;
    vx_harness *harness = self->harness;
    const char *drawing = self->routine->drawing->name;
    int d = vx_position_word(at), count = 1;
    int delay = hurried          ? VX_QUICKEST_CALL
                : options->moved ? options->moved
                                 : VX_QUICKEST_CALL + VX_GLYPH_ALLOWANCE;
    int64_t cycles = 0;
    harness->origin = at;
    harness->lit.count = 0;
    self->expected.count = 0;
    if (options->moved)
        call_runtime(self, "blit_move", d);
    if (options->kind == VX_GLYPH) {
        bs_vx_call(harness, bs_vx_symbol(program, drawing, "_begin"), d, VX_QUICKEST_CALL);
        count = BS_MIN(bs_vx_symbol(program, drawing, "_run"), 1 + (int)(room / options->advance));
    }
    harness->trace = trace;
    for (int i = 0; i < count; i++) {
        cycles = bs_vx_call(harness, bs_vx_symbol(program, self->routine->name, ""), d, delay);
        self->idle = harness->idle;
        check_idle_calls(self);
        bs_vx_expect(program->build, self->routine, i * options->advance, CALLERS_BRIGHTNESS,
                     &self->expected);
    }
    harness->trace = NULL;
    if (options->kind == VX_GLYPH)
        bs_vx_call(harness, bs_vx_symbol(program, "blit_zero", ""), 0, delay);
    harness->trace = trace;
    return cycles;
}

// Lit trails that go nowhere are rests, unless they are all that there is of a dot.
static bs_strokes vectors_of(const bs_strokes *lit) {
    bs_strokes vectors = {0};
    BS_EACH(const bs_stroke, trail, *lit) {
        bs_stroke *last = vectors.count ? &vectors.at[vectors.count - 1] : NULL;
        bool joins = last && bs_distance(last->ends[1], trail->ends[0]) == 0;
        if (joins && (bs_distance(last->ends[0], last->ends[1]) == 0 ||
                      bs_distance(trail->ends[0], trail->ends[1]) == 0))
            last->ends[1] = trail->ends[1];
        else
            *BS_APPEND(vectors) = *trail;
    }
    return vectors;
}

static void record(const trial *self, size_t index, int64_t cycles, bs_trace *trace) {
    const vx_build *build = self->program->build;
    const vx_routine *routine = self->routine, *owner = routine->alias ? routine->alias : routine;
    bs_routine *figures = &self->result->routines.at[index];
    bs_bounds page = routine->drawing->page;
    bs_strokes vectors = vectors_of(&self->harness->lit);
    bool moves_first = build->options.kind == VX_SPRITE && !build->options.moved;
    double steps = 0, plain = (double)bs_vx_plain_cycles(&vectors, moves_first);
    free(vectors.at);
    BS_EACH(const bs_stroke, stroke, *vx_strokes_of(routine))
        steps += VECTREX_UNIT * vx_span(stroke->ends[0], stroke->ends[1]);
    figures->cycles = (int32_t)cycles;
    figures->bytes = (int32_t)owner->version.code.bytes;
    figures->floor = (int32_t)(steps / bs_vectrex_profiles[build->options.profile].strongest);
    figures->gain = plain / (double)cycles;
    figures->figures[IDLE_FIGURE] = (double)self->idle;
    figures->figures[PLAIN_FIGURE] = plain;
    figures->figures[FRAME_FIGURE] = 100.0 * (double)cycles / VECTREX_FRAME_CYCLES;
    if (!index)
        self->result->preview = bs_vx_preview(&self->harness->lit, page);
    if (!trace)
        return;
    trace->left = (float)page.left;
    trace->top = (float)-page.top;
    trace->width = (float)(page.right - page.left);
    trace->height = (float)(page.top - page.bottom);
    trace->plain_cost = plain;
}

// Passes the bytes as the compiler would, with rubbish wherever it leaves any.
static void call_function(const trial *self, const char *owner, const char *ending, const int *bytes,
                          int count) {
    enum { RUBBISH = 0xA5 };
    vx_harness *harness = self->harness;
    bool cmoc = self->program->build->options.calling == VX_FROM_CMOC;
    uint8_t *stack = &harness->console->ram[VECTREX_STACK % VECTREX_RAM_BYTES];
    memset(stack, RUBBISH, 8);
    for (int i = cmoc ? 0 : 1; i < count; i++)
        stack[cmoc ? 2 * i + 1 : i - 1] = (uint8_t)bytes[i];
    int b = count && !cmoc ? (uint8_t)bytes[0] : RUBBISH;
    char *label = bs_format("_%s", owner);
    harness->from_c = true;
    bs_vx_call(harness, bs_vx_symbol(self->program, label, ending), RUBBISH << 8 | b, VX_QUICKEST_CALL);
    harness->from_c = false;
    free(label);
}

static void draw_from_c(trial *self, bs_point at) {
    const vx_build *build = self->program->build;
    const bs_drawing *drawing = self->routine->drawing;
    const int bytes[] = {(int)at.y, (int)at.x, self->routine->frame};
    int brightness = CALLERS_BRIGHTNESS, skipped = build->options.kind == VX_SPRITE ? 0 : 2;
    self->harness->origin = at;
    self->harness->lit.count = 0;
    self->expected.count = 0;
    if (build->options.runtime) {
        brightness++;
        call_function(self, "blit", "_end", NULL, 0);
        call_function(self, "blit", "_begin", NULL, 0);
        call_function(self, "blit", "_sweep", NULL, 0);
        call_function(self, "blit", "_brightness", &brightness, 1);
    } else {
        call_runtime(self, "blit_brightness", brightness);
    }
    if (build->options.moved)
        call_function(self, drawing->name, "_move", bytes, 2);
    call_function(self, drawing->name, "_draw", bytes + skipped, 2 - skipped + (drawing->frames.count > 1));
    bs_vx_expect(build, self->routine, 0, brightness, &self->expected);
    bs_vx_judge(self->harness, &self->expected);
}

// The figures come from the beam that lags.
static char *prove_with_lag(trial self, size_t index, int lag) {
    const vx_options *options = &self.program->build->options;
    bs_trace *trace = lag && self.result->traces.count ? &self.result->traces.at[index] : NULL;
    bs_bounds range =
        options->kind == VX_SCENE ? (bs_bounds){0} : bs_vx_positions(bs_vx_extent(self.routine->drawing));
    self.harness = bs_vx_start_harness(self.program, lag);
    call_runtime(&self, "blit_brightness", CALLERS_BRIGHTNESS);
    int64_t cycles = draw(&self, vx_most_central(range), 0, false, trace);
    bs_vx_rest(self.harness);
    bs_vx_judge(self.harness, &self.expected);
    if (lag)
        record(&self, index, cycles, trace);
    call_runtime(&self, "blit_sweep", 0);
    for (int corner = 0; corner < (options->kind == VX_SCENE ? 1 : 4); corner++) {
        bs_point at = {corner & 2 ? range.right : range.left, corner & 1 ? range.top : range.bottom};
        draw(&self, at, range.right - at.x, corner % 3 == 0, NULL);
        bs_vx_judge(self.harness, &self.expected);
    }
    if (options->calling != VX_FROM_ASSEMBLY)
        draw_from_c(&self, (bs_point){range.left, range.top});
    call_runtime(&self, "blit_end", 0);
    bs_vx_rest(self.harness);
    bs_vx_judge(self.harness, &self.expected);
    free(self.expected.at);
    return bs_vx_finish_harness(self.harness);
}

static char *prove_routine(void *context, size_t index, int worker, size_t *failed) {
    (void)worker, (void)failed;
    trial self = *(const trial *)context;
    const vx_build *build = self.program->build;
    self.routine = &build->routines.at[index];
    char *fault = prove_with_lag(self, index, VECTREX_LAG);
    if (!fault && promises_no_lag(build))
        fault = prove_with_lag(self, index, 0);
    self.result->routines.at[index].verified = !fault;
    return fault;
}

// ---- The whole output ----

// A binary is proved at the address that it was made for.
static bool load_program(vx_program *program, bs_diagnostics *diagnostics) {
    const vx_options *options = &program->build->options;
    int origin = options->syntax == VX_BINARY ? options->origin : 0;
    char *head = bs_format(" rzb %d\n", origin);
    bool good = bs_vx_assemble(program->build, head, &program->assembly, &program->image, diagnostics);
    free(head);
    return good;
}

static bool prove_runtime(const vx_program *program, bs_diagnostics *diagnostics) {
    const vx_build *build = program->build;
    char *fault = bs_vx_prove_runtime(program, VECTREX_LAG);
    if (!fault && promises_no_lag(build))
        fault = bs_vx_prove_runtime(program, 0);
    return bs_vx_passed(build, "the runtime", fault, diagnostics);
}

bool bs_vx_prove(const vx_build *build, bs_result *result, bs_diagnostics *diagnostics) {
    vx_program program = {.build = build};
    trial shared = {.program = &program, .result = result};
    BS_EACH(const vx_routine, routine, build->routines)
        bs_add_routine(build->request, result,
                       (bs_routine){.name = routine->name,
                                    .source = routine->drawing->source,
                                    .kind = "draw",
                                    .same_as = routine->alias ? routine->alias->name : NULL,
                                    .frame = routine->frame});
    result->total_bytes = build->text.bytes;
    bool good =
        load_program(&program, diagnostics) && prove_runtime(&program, diagnostics) &&
        bs_vx_passed(build, "a table", bs_vx_prove_tables(&program), diagnostics) &&
        bs_run_proofs(build->request, result, build->routines.count, prove_routine, &shared, diagnostics);
    BS_EACH(const bs_routine, routine, result->routines)
        if (good && routine->cycles > VECTREX_FRAME_CYCLES)
            bs_warn(diagnostics,
                    "%s: %s takes %d cycles, and a frame at 50 Hz has 30,000, so it will flicker.",
                    routine->source, routine->name, (int)routine->cycles);
    bs_assembly_free(&program.assembly);
    bs_buffer_free(&program.image);
    return good;
}
