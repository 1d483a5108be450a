// Writes a routine's batches one after another, with the zeros and moves between them.
#include "targets/vectrex/routine.h"

typedef struct {
    const vx_build *build;
    vx_code code;
    vx_idle_queue idle_calls;
    vx_scheduling how;
    bool first, last;
} writer;

static bool needs_brightness(writer *self, const vx_vector *vector) {
    bool needed = !self->how.keeps_brightness && vector->brightness != self->how.brightness;
    self->how.brightness = vector->brightness;
    return needed;
}

static void call(writer *self, const char *name, const char *ending, int cycles) {
    bs_vx_op(&self->code, VX_JSR + cycles, 3, "jsr >%s%s", name, ending);
}

static void reach_sprite(writer *self, const vx_part *part) {
    const vx_mover *mover = part->plan->mover;
    vx_code *code = &self->code;
    int moved = self->first ? self->build->options.moved : 0;
    if (self->first && !self->last)
        bs_vx_op(code, 7, 2, "pshs d the position is needed after each zero");
    else if (!self->first)
        bs_vx_op(code, self->last ? 7 : 5, 2, "%s the position again", self->last ? "puls d" : "ldd ,s");
    if (!moved) {
        bool lit = needs_brightness(self, part->vectors->at);
        if (lit)
            bs_vx_op(code, 3, 3, "ldx #$05%02X brightness", self->how.brightness);
        call(self, mover->name, lit ? "_lit" : "", mover->cycles[lit]);
    }
    int returned = moved ? -moved : code->clock;
    self->how.released = returned - mover->since_zero;
    self->how.ramp_ends = returned + mover->ramp_left;
    if (moved && !part->plan->pace.compact) {
        bs_vx_await_ramp(code);
        code->clock = BS_MAX(code->clock, self->how.ramp_ends + VX_FLAG_DELAY + VX_AFTER_POLL + VX_POLL - 1);
        self->how.ramp_ends = code->clock - VX_AFTER_POLL;
    }
}

// ---- Lists ----

static void set_brightness(writer *self, const vx_vector *vector) {
    if (!needs_brightness(self, vector))
        return;
    bs_vx_op(&self->code, 2, 2, "ldb #%d", vector->brightness);
    call(self, "blit_brightness", "", self->build->runtime.brightness_cycles);
}

// Writes vectors up to a change of brightness, and returns the first that is left.
static size_t write_list(writer *self, const vx_part *part, size_t next, bool at_rest) {
    enum { ENTERING = 10, UNWRITTEN = 21 }; // the driver's way in; what its way out saves on a dark vector
    const vx_pace *pace = &part->plan->pace;
    const vx_vector *vectors = part->vectors->at;
    vx_code *code = &self->code;
    call(self, "blit_list", at_rest ? "" : "_later", ENTERING);
    vx_vector running = {.time = at_rest ? 0 : self->how.ramp_ends - code->clock + VX_POLL};
    for (bool ends = false; !ends; next++) {
        ends = next == part->vectors->count ||
               (!self->how.keeps_brightness && vectors[next].brightness != self->how.brightness);
        vx_vector vector = ends ? (vx_vector){.time = pace->ramp} : vectors[next];
        vx_change change = vx_change_of(running.lit, vector.lit);
        int cycles = vx_period(pace, running.time, vx_busy(pace, change, change, true, true), change, true);
        if (ends)
            bs_vx_op(code, cycles - UNWRITTEN, 1, "fcb 0");
        else
            bs_vx_op(code, cycles, 3, "fcb %d,%d,%d %s", vector.time - pace->ramp, vector.y, vector.x,
                     vector.lit ? "draw" : "move");
        running = vector;
    }
    return next - 1;
}

static void write_lists(writer *self, const vx_part *part) {
    const vx_runtime *runtime = &self->build->runtime;
    vx_code *code = &self->code;
    if (self->how.zeroing) {
        set_brightness(self, part->vectors->at);
        bs_vx_pause(code, self->how.zero_began + VX_HANDOVER - VX_JSR - code->clock);
        call(self, "blit_release", "", runtime->release_cycles);
        self->how.released = code->clock - VX_RTS;
    }
    for (size_t next = write_list(self, part, 0, self->how.zeroing); next < part->vectors->count;) {
        set_brightness(self, &part->vectors->at[next]);
        self->how.ramp_ends = 0;
        next = write_list(self, part, next, false);
    }
    if (!self->how.ends_moving)
        call(self, "blit_zero", "", runtime->zero_cycles);
}

// ---- Routines ----

int bs_vx_glyph_lead(const vx_build *build) {
    const vx_runtime *runtime = &build->runtime;
    return runtime->movers[runtime->mover_count - 1].ramp_left +
           bs_vectrex_profiles[build->options.profile].dac_after;
}

static void write_part(writer *self, vx_part *part) {
    vx_scheduling *how = &self->how;
    const vx_pace *pace = &part->plan->pace;
    vx_kind kind = self->build->options.kind;
    how->pace = pace;
    how->strokes = &part->plan->task.strokes;
    how->ramp_ends = -pace->rules->dac_after;
    if (kind == VX_SPRITE)
        reach_sprite(self, part);
    if (pace->compact)
        write_lists(self, part);
    else
        bs_vx_schedule(how, part->vectors, &self->code);
    if (kind == VX_GLYPH && !pace->compact)
        bs_vx_pause(&self->code, how->ramp_ends + pace->rules->dac_after - VX_HANDOVER - self->code.clock);
    how->zero_began = self->code.clock - (pace->compact ? VX_RTS : 0);
    part->cycles = self->code.clock - how->released;
}

vx_version bs_vx_write_parts(const vx_build *build, const vx_parts *parts) {
    const vx_options *options = &build->options;
    writer self = {.build = build,
                   .idle_calls = {.next = options->idle_calls.at,
                                  .end = options->idle_calls.count
                                             ? options->idle_calls.at + options->idle_calls.count
                                             : NULL}};
    self.how = (vx_scheduling){.zeroing = options->kind == VX_SCENE,
                               .zero_began = -VX_HANDOVER,
                               .ends_moving = options->kind == VX_GLYPH,
                               .keeps_brightness = options->keeps_brightness || options->kind == VX_GLYPH,
                               .idle_calls = &self.idle_calls};
    for (size_t i = 0; i < parts->count; i++) {
        self.first = i == 0;
        self.last = i + 1 == parts->count;
        if (parts->count > 1)
            bs_vx_remark(&self.code, "---- from zero %zu of %zu", i + 1, parts->count);
        write_part(&self, &parts->at[i]);
    }
    int left = 0;
    for (const vx_idle_call *late = self.idle_calls.next; late != self.idle_calls.end; late++) {
        bs_vx_write_idle_call(late, &self.code);
        left++;
    }
    bs_vx_op(&self.code, VX_RTS, 1, "rts");
    return (vx_version){.code = self.code, .idle_calls_left = left};
}

void bs_vx_add_parts(vx_parts *parts, const vx_plan *plan, size_t most) {
    size_t before = parts->count;
    BS_EACH(const vx_batch, batch, plan->route.batches)
        if (batch->vectors.count && parts->count - before < most)
            *BS_APPEND(*parts) = (vx_part){.plan = plan, .vectors = &batch->vectors};
}
