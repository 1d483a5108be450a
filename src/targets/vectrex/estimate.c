// Method: every vector is first taken at its quickest. Where the sum of strengths then passes its bound, the
// excess is priced: it can be shed by slowing the short vectors that caused it, by slowing a long one, or by
// a short dark move the other way.
//
// Invariant: after each vector both sums are within their bound, and `cycles` has paid for that. The result
// only steers the search; nothing that is reported comes from it.
#include "targets/vectrex/estimate.h"

#define CANCELLING 0.36f // cycles for each unit of strength that a move back sheds
#define DEAR 3.0f        // the same, where nothing offers itself

// The vectors that pushed one sum one way. Slowed together to a total strength s, they take roots^2 / s.
typedef struct {
    float roots, strength;
    float price; // of the cheapest other way
} supply;

typedef struct {
    const vx_task *task;
    float slowness;    // cycles a step, at full strength
    float shared_miss; // steps by which the tuner will miss an end, to keep the last vector's Y
    float cycles, sums[2];
    supply supplies[2][2];
    float time, y; // of the vector under way
    vx_change change;
} tally;

static inline void add_strength(tally *self, int axis, float steps, float time, bool lit) {
    supply *both = self->supplies[axis];
    if (!lit) {
        both[0].price = BS_MIN(both[0].price, CANCELLING);
        both[1].price = BS_MIN(both[1].price, CANCELLING);
    }
    if (steps == 0)
        return;
    supply *own = &both[steps > 0];
    float strength = steps / time, size = fabsf(strength);
    self->sums[axis] += strength;
    if (time < CANCELLING * size) {
        own->roots += sqrtf(fabsf(steps));
        own->strength += size;
    } else if (time < own->price * size) {
        own->price = 1.2f * time / size;
    }
}

static inline void bound_sum(tally *self, int axis) {
    float sum = self->sums[axis], excess = fabsf(sum) - (float)self->task->most_sum;
    if (excess <= 0)
        return;
    supply *own = &self->supplies[axis][sum > 0];
    float shed = own->strength - own->roots / sqrtf(own->price);
    shed = BS_MIN(shed, excess);
    if (shed > 0) {
        self->cycles += own->roots * own->roots * shed / (own->strength * (own->strength - shed));
        own->strength -= shed;
    }
    self->cycles += (excess - BS_MAX(shed, 0)) * own->price;
    self->sums[axis] = sum > 0 ? sum - excess : sum + excess;
    self->supplies[axis][sum < 0] = (supply){.price = DEAR};
}

static inline void add_vector(tally *self, bs_point from, bs_point to, bool lit) {
    const vx_pace *pace = self->task->pace;
    float x = (float)(to.x - from.x), y = (float)(to.y - from.y);
    float time = (float)(int)(BS_MAX(fabsf(x), fabsf(y)) * self->slowness + 0.8f);
    time = BS_MAX(time, (float)pace->shortest);
    vx_change change = vx_change_of(self->change & 1, lit);
    if (self->time > 0) {
        bool new_y = fabsf(y - self->y * time) > self->shared_miss;
        int busy = vx_busy(pace, self->change, change, new_y, time != self->time);
        self->cycles += (float)vx_period(pace, (int)self->time, busy, change, new_y);
    }
    self->cycles += time / 64; // the best time for a long vector's rounding is seldom the least
    self->time = time;
    self->y = y / time;
    self->change = change;
    if (self->task->most_sum == VECTREX_UNBOUNDED)
        return;
    add_strength(self, 0, x, time, lit);
    add_strength(self, 1, y, time, lit);
    bound_sum(self, 0);
    bound_sum(self, 1);
}

float bs_vx_estimate(const vx_task *task, const vx_pass *passes, int count) {
    const supply none = {.price = DEAR};
    tally self = {.task = task,
                  .slowness = 1.0f / (float)task->pace->rules->strongest,
                  .supplies = {{none, none}, {none, none}}};
    self.shared_miss = VECTREX_UNIT / (task->most_sum == VECTREX_UNBOUNDED ? 5.0f : 3.0f); // found by trial
    bs_point at = {0};
    for (int i = 0; i < count; i++) {
        bs_point start = vx_start(task, passes[i]);
        bool brightens = i && vx_brightness(task, passes[i]) != vx_brightness(task, passes[i - 1]);
        if (brightens || !vx_touch(at, start))
            add_vector(&self, at, start, false);
        self.cycles += brightens ? (float)task->pace->brightening : 0;
        at = vx_end(task, passes[i]);
        add_vector(&self, start, at, true);
    }
    if (task->is_glyph)
        add_vector(&self, at, (bs_point){task->advance, 0}, false);
    return self.cycles + self.time;
}
