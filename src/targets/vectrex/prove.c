// Assembles the output, and runs each routine as a game would: soon after another, and at the corners of
// where it may be.
#include "targets/routines.h"
#include "targets/vectrex/build.h"
#include "targets/vectrex/picture.h"
#include "targets/vectrex/plain.h"
#include "targets/vectrex/rig.h"
#include "targets/vectrex/task.h"

enum { CALLERS_BRIGHTNESS = 77 };
enum { IDLE_FIGURE, PLAIN_FIGURE, FRAME_FIGURE };

typedef struct {
    const vx_build *build;
    bs_assembly assembly;
    bs_buffer image;
    bs_result *result;
} prover;

typedef struct {
    const prover *proof;
    const vx_routine *routine;
    vx_rig *rig;
    bs_strokes expected;
} trial;

static int value_of(const trial *self, const char *name, const char *ending) {
    char *symbol = bs_format("%s%s", name, ending);
    const bs_definition *found = bs_assembly_find(&self->proof->assembly, symbol);
    free(symbol);
    return found ? found->value : VECTREX_BIOS;
}

static void call_runtime(const trial *self, const char *name, int d) {
    bs_vx_call(self->rig, value_of(self, name, ""), d, VX_QUICKEST_CALL);
}

static void expect(trial *self, double offset) {
    const vx_options *options = &self->proof->build->options;
    int brightness = options->keeps_brightness   ? CALLERS_BRIGHTNESS
                     : options->kind == VX_GLYPH ? bs_vx_font_brightness(self->routine->drawing)
                                                 : 0;
    BS_EACH(const bs_stroke, stroke, *vx_strokes_of(self->routine)) {
        const bs_point *ends = stroke->ends;
        *BS_APPEND(self->expected) =
            (bs_stroke){{{ends[0].x + offset, ends[0].y}, {ends[1].x + offset, ends[1].y}},
                        brightness ? brightness : stroke->brightness};
    }
}

// Draws it once, or a run of glyphs as long as `room` allows. Returns the routine's cycles.
static long draw(trial *self, bs_point at, double room, bool hurried, bs_story *story) {
    const vx_options *options = &self->proof->build->options;
    vx_rig *rig = self->rig;
    const char *drawing = self->routine->drawing->name;
    int d = vx_position_word(at), count = 1;
    int delay = hurried          ? VX_QUICKEST_CALL
                : options->moved ? options->moved
                                 : VX_QUICKEST_CALL + VX_GLYPH_ALLOWANCE;
    long cycles = 0;
    rig->origin = at;
    rig->lit.count = self->expected.count = 0;
    if (options->moved)
        call_runtime(self, "blit_move", d);
    if (options->kind == VX_GLYPH) {
        bs_vx_call(rig, value_of(self, drawing, "_begin"), d, VX_QUICKEST_CALL);
        count = BS_MIN(value_of(self, drawing, "_run"), 1 + (int)(room / options->advance));
    }
    rig->story = story;
    for (int i = 0; i < count; i++) {
        cycles = bs_vx_call(rig, value_of(self, self->routine->name, ""), d, delay);
        expect(self, i * options->advance);
    }
    rig->story = NULL;
    if (options->kind == VX_GLYPH)
        bs_vx_call(rig, value_of(self, "blit_zero", ""), 0, delay);
    rig->story = story;
    return cycles;
}

static void judge(trial *self) {
    vx_rig *rig = self->rig;
    const uint8_t *via = rig->console->via;
    for (bs_vectrex_rule rule = 0; rule < VECTREX_RULES && !rig->fault; rule++) {
        if (!rig->checker.breaches[rule].count)
            continue;
        char *breach = bs_vectrex_describe_breach(&rig->checker, rule);
        bs_vx_fault(rig, "$%04X breaks %s", rig->checker.breaches[rule].address, breach);
        free(breach);
    }
    if (via[VIA_PCR] != VECTREX_PCR_ZERO || (via[VIA_ORB] & 0x1F) != VECTREX_MUX_CLOSED)
        bs_vx_fault(rig, "it does not end with a zero begun and the multiplexer closed");
    if (!rig->fault)
        rig->fault = bs_vx_compare(&self->expected, &rig->lit);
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

static void record(const trial *self, size_t index, long cycles, bs_story *story) {
    const vx_build *build = self->proof->build;
    const vx_routine *routine = self->routine, *owner = routine->twin ? routine->twin : routine;
    bs_routine *figures = &self->proof->result->routines.at[index];
    bs_bounds page = routine->drawing->page;
    bs_strokes vectors = vectors_of(&self->rig->lit);
    double steps = 0, plain = (double)bs_vx_plain_cycles(&vectors, build->options.kind == VX_SPRITE &&
                                                                       !build->options.moved);
    free(vectors.at);
    BS_EACH(const bs_stroke, stroke, *vx_strokes_of(routine))
        steps += VECTREX_UNIT * vx_span(stroke->ends[0], stroke->ends[1]);
    figures->cycles = cycles;
    figures->bytes = (long)owner->version.code.bytes;
    figures->floor = (long)(steps / bs_vectrex_profiles[build->options.profile].strongest);
    figures->gain = plain / (double)cycles;
    figures->figures[IDLE_FIGURE] = owner->version.spare;
    figures->figures[PLAIN_FIGURE] = plain;
    figures->figures[FRAME_FIGURE] = 100.0 * (double)cycles / VECTREX_FRAME_CYCLES;
    if (!index)
        self->proof->result->preview = bs_vx_preview(&self->rig->lit, page);
    if (!story)
        return;
    story->left = (float)page.left;
    story->top = (float)-page.top;
    story->width = (float)(page.right - page.left);
    story->height = (float)(page.top - page.bottom);
    story->plain_cost = plain;
}

static char *prove_routine(void *context, size_t index, int worker, size_t *failed) {
    (void)worker, (void)failed;
    const prover *proof = context;
    const vx_options *options = &proof->build->options;
    trial self = {proof, &proof->build->routines.at[index],
                  bs_vx_rig_new(&proof->image, options->profile, options->ramp)};
    bs_story *story = proof->result->stories.count ? &proof->result->stories.at[index] : NULL;
    bs_bounds range =
        options->kind == VX_SCENE ? (bs_bounds){0} : bs_vx_positions(bs_vx_extent(self.routine->drawing));
    self.rig->console->cpu.dp = VECTREX_RAM >> 8;
    call_runtime(&self, "blit_begin", 0);
    call_runtime(&self, "blit_brightness", CALLERS_BRIGHTNESS);
    long cycles = draw(&self, vx_most_central(range), 0, false, story);
    bs_vx_rest(self.rig);
    judge(&self);
    record(&self, index, cycles, story);
    call_runtime(&self, "blit_sweep", 0);
    for (int corner = 0; corner < (options->kind == VX_SCENE ? 1 : 4); corner++) {
        bs_point at = {corner & 2 ? range.right : range.left, corner & 1 ? range.top : range.bottom};
        draw(&self, at, range.right - at.x, corner % 3 == 0, NULL);
        judge(&self);
    }
    call_runtime(&self, "blit_end", 0);
    bs_vx_rest(self.rig);
    judge(&self);
    proof->result->routines.at[index].verified = !self.rig->fault;
    char *fault = self.rig->fault ? bs_format("%s", self.rig->fault) : NULL;
    bs_vx_rig_free(self.rig);
    free(self.expected.at);
    return fault;
}

bool bs_vx_prove(const vx_build *build, bs_result *result, bs_diagnostics *diagnostics) {
    prover proof = {build, .result = result};
    BS_EACH(const vx_routine, routine, build->routines)
        bs_add_routine(build->request, result,
                       (bs_routine){routine->name, routine->drawing->source, "draw",
                                    routine->twin ? routine->twin->name : NULL, routine->frame});
    result->total_bytes = build->text.bytes;
    bool good =
        bs_vx_assemble(build, "", &proof.assembly, &proof.image, diagnostics) &&
        bs_run_proofs(build->request, result, build->routines.count, prove_routine, &proof, diagnostics);
    BS_EACH(const bs_routine, routine, result->routines)
        if (good && routine->cycles > VECTREX_FRAME_CYCLES)
            bs_warn(diagnostics,
                    "%s: %s takes %ld cycles, and a frame at 50 Hz has 30,000, so it will flicker.",
                    routine->source, routine->name, routine->cycles);
    bs_assembly_free(&proof.assembly);
    bs_buffer_free(&proof.image);
    return good;
}
