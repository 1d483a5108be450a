// Method: dynamic programming along the batch's legs, each a lit stroke or the dark move to one. A vector can
// be quick and strong or slow and weak. Quick is cheaper, but adds more to the sum of strengths, which the
// rules bound. So after each leg we keep a layer of states: the cheapest way to each cell of a grid of sums.
// The next leg is tried from each of them at every useful time. A vector that keeps the Y strength of the one
// before saves the refilling of the Y hold, so each cell has a second state, whose Y the next leg could keep.
//
// Invariants:
// - A state's place and sums are exact integers. Every leg aims at its true end from where the beam really
//   is, so rounding never builds up.
// - Every state at the end of a leg is within the task's bounds on the miss and on the sums.
// - States are only ever appended, a layer after its parents, so the best one leads back to state 0.
// - A closed layer is sorted, the cheapest first, with ties broken so that every computer agrees.
#include "targets/vectrex/tune.h"

enum { SIDE = 64, CELL = 12, NONE = -1 };

typedef struct {
    bs_point target;
    bool lit;
    bool waypoint; // halves a move that is too long for one vector, and need not be hit
    bool level[2]; // the stroke does not move along this axis
    int brightness, stroke;
    int next_y;     // the Y strength of the next leg at its quickest
    int next_slack; // how far that may be off: 0 if the leg is level, NONE if there is nothing to gain
    double gap;     // from the target to the start of a stroke that follows with no move
} leg;

typedef struct {
    int place[2], sum[2];
    int x, y, time; // of the vector under way
    vx_change change;
    float cost; // to the end of its time
    int parent, leg;
} state;

typedef struct {
    const vx_task *task;
    BS_VECTOR(leg) legs;
    BS_VECTOR(state) states;
    int cells[2 * SIDE * SIDE]; // the layer being made
    float best, margin;         // what costs more than both together is dropped
} tuner;

static int nearest(double value) {
    return (int)(value < 0 ? value - 0.5 : value + 0.5);
}

static int strength_for(const vx_pace *pace, double steps, int time) {
    int strength = nearest(steps / time), most = pace->rules->strongest;
    return BS_MAX(-most, BS_MIN(most, strength));
}

static int quickest(const vx_pace *pace, double span) {
    return (int)((span - VECTREX_UNIT * 0.75) / pace->rules->strongest) + 1;
}

// ---- States ----

static state after(const tuner *self, int parent, int index, int x, int y, int time) {
    const vx_pace *pace = self->task->pace;
    const state *from = &self->states.at[parent];
    const leg *step = &self->legs.at[index];
    vx_change change = vx_change_of(from->change & 1, step->lit);
    bool new_y = y != from->y;
    int busy = vx_busy(pace, from->change, change, new_y, time != from->time);
    int period = from->time ? vx_period(pace, from->time, busy, change, new_y) : 0;
    return (state){.place = {from->place[0] + x * time, from->place[1] + y * time},
                   .sum = {from->sum[0] + x, from->sum[1] + y},
                   .x = x,
                   .y = y,
                   .time = time,
                   .change = change,
                   .cost = from->cost + (float)(period - from->time + time),
                   .parent = parent,
                   .leg = index};
}

static void keep(tuner *self, const state *next) {
    if (next->cost > self->best + self->margin)
        return;
    bool bounded = self->task->most_sum != VECTREX_UNBOUNDED;
    // With no bound on the sums, it is what the next vector can reuse that sets states apart.
    unsigned column = (unsigned)(bounded ? next->sum[0] + CELL * SIDE / 2 : next->time * CELL) / CELL % SIDE,
             row = (unsigned)(bounded ? next->sum[1] + CELL * SIDE / 2 : next->y * CELL) / CELL % SIDE;
    const leg *step = &self->legs.at[next->leg];
    bool suits_next = abs(next->y - step->next_y) <= step->next_slack;
    int *cell = &self->cells[(suits_next * SIDE + row) * SIDE + column];
    if (*cell == NONE) {
        *cell = (int)self->states.count;
        *BS_APPEND(self->states) = *next;
    } else if (next->cost < self->states.at[*cell].cost) {
        self->states.at[*cell] = *next;
    }
    self->best = BS_MIN(self->best, next->cost);
}

static int compare_costs(const void *first, const void *second) {
    const state *a = first, *b = second;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    const int keys[] = {a->sum[0] - b->sum[0], a->sum[1] - b->sum[1], a->time - b->time, a->y - b->y};
    for (size_t i = 0; i < BS_COUNT(keys); i++)
        if (keys[i])
            return keys[i];
    return 0;
}

static int open_layer(tuner *self) {
    memset(self->cells, NONE, sizeof self->cells);
    self->best = INFINITY;
    return (int)self->states.count;
}

static void close_layer(tuner *self, int first) {
    qsort(self->states.at + first, self->states.count - (size_t)first, sizeof(state), compare_costs);
    while (self->states.count > (size_t)first &&
           self->states.at[self->states.count - 1].cost > self->best + self->margin)
        self->states.count--;
}

// ---- Legs ----

static void try_vector(tuner *self, int parent, int index, int x, int y, int time) {
    const vx_task *task = self->task;
    const leg *step = &self->legs.at[index];
    const state *from = &self->states.at[parent];
    int place_x = from->place[0] + x * time, place_y = from->place[1] + y * time;
    double dx = place_x - step->target.x, dy = place_y - step->target.y,
           square = step->waypoint ? 0 : dx * dx + dy * dy, most_miss = task->most_miss - step->gap;
    if (square > most_miss * most_miss ||
        (!step->waypoint && BS_MAX(abs(from->sum[0] + x), abs(from->sum[1] + y)) > task->most_sum) ||
        (task->fixed && (abs(place_x) > VECTREX_SAFE_X || abs(place_y) > VECTREX_SAFE_Y)))
        return;
    state next = after(self, parent, index, x, y, time);
    next.cost += (float)(square * task->stiffness);
    keep(self, &next);
}

static void try_time(tuner *self, int parent, int index, bs_point way, int time) {
    const vx_pace *pace = self->task->pace;
    const leg *step = &self->legs.at[index];
    const bool *level = step->level;
    int x = level[0] ? 0 : strength_for(pace, way.x, time);
    int y = level[1] ? 0 : strength_for(pace, way.y, time);
    int held = self->states.at[parent].y;
    try_vector(self, parent, index, x, y, time);
    if (y != held && !level[1] && !pace->compact)
        try_vector(self, parent, index, x, held, time);
    // Meet the next leg's Y half way, so that both can have the same.
    int apart = step->next_y - y;
    if (step->next_slack >= 0 && apart && !level[1] && abs(apart) * time < 3 * VECTREX_UNIT)
        try_vector(self, parent, index, x, step->next_slack ? y + apart / 2 : 0, time);
    if (self->task->fixed && abs(self->states.at[parent].place[0] + x * time) > VECTREX_SAFE_X && !level[0])
        try_vector(self, parent, index, x + (step->target.x > 0 ? -1 : 1), y, time);
}

static bs_point way_to(const tuner *self, int parent, int index) {
    const int *place = self->states.at[parent].place;
    return (bs_point){self->legs.at[index].target.x - place[0], self->legs.at[index].target.y - place[1]};
}

static void try_times(tuner *self, int parent, int index) {
    const vx_pace *pace = self->task->pace;
    bool lit = self->legs.at[index].lit;
    bs_point way = way_to(self, parent, index);
    int least = vx_allowed_time(pace, quickest(pace, vx_span(way, (bs_point){0})), lit);
    float spent = self->states.at[parent].cost + (float)pace->gaps[VX_STAYS_LIT][0];
    // A long vector is tried at each time, since few of them round well.
    for (int time = least; time <= pace->longest && spent + (float)time < self->best + self->margin;) {
        try_time(self, parent, index, way, time);
        time = vx_allowed_time(pace, time + 1 + (time < 64 ? (time - least) / 6 : (time - least) / 48), lit);
    }
}

// A quick dark move that does nothing but take from the sums.
static void try_cancelling(tuner *self, int parent, int index) {
    const vx_pace *pace = self->task->pace;
    int most = pace->rules->strongest, held = self->states.at[parent].y;
    const int strengths[] = {0, most, -most, most / 2, -most / 2, held};
    for (size_t x = 0; x + 1 < BS_COUNT(strengths); x++) {
        for (size_t y = !x; y < BS_COUNT(strengths); y++) {
            state next =
                after(self, parent, index, strengths[x], strengths[y], vx_allowed_time(pace, 0, false));
            keep(self, &next);
        }
    }
}

static void try_glyph_end(tuner *self, int parent, int index, int time) {
    const vx_pace *pace = self->task->pace;
    bs_point way = way_to(self, parent, index), goal = self->legs.at[index].target;
    state next =
        after(self, parent, index, strength_for(pace, way.x, time), strength_for(pace, way.y, time), time);
    if (vx_span((bs_point){next.place[0], next.place[1]}, goal) <= VX_GLYPH_MISS &&
        (self->task->most_sum == VECTREX_UNBOUNDED ||
         BS_MAX(abs(next.sum[0]), abs(next.sum[1])) <= VX_GLYPH_SUM))
        keep(self, &next);
}

// A slow move and then a quick one can reach any place with any sum.
static int end_glyph(tuner *self, int first, int index) {
    enum { SLOWEST = 120, MOST_TRIED = 40 };
    const vx_pace *pace = self->task->pace;
    int quick = vx_allowed_time(pace, 0, false), last = (int)self->states.count;
    bool bounded = self->task->most_sum != VECTREX_UNBOUNDED;
    for (int parent = first; parent < BS_MIN(last, first + MOST_TRIED); parent++) {
        bs_point way = way_to(self, parent, index);
        int sum_x = bounded * self->states.at[parent].sum[0],
            sum_y = bounded * self->states.at[parent].sum[1];
        for (int time = vx_allowed_time(pace, quick + 1, false); time < SLOWEST; time += 1 + pace->compact) {
            state slow = after(self, parent, index, strength_for(pace, way.x + sum_x * quick, time - quick),
                               strength_for(pace, way.y + sum_y * quick, time - quick), time);
            *BS_APPEND(self->states) = slow;
        }
    }
    int layer = open_layer(self);
    for (int parent = first; parent < layer; parent++)
        for (int time = quick; time < (parent < last ? SLOWEST : quick + 1); time += 1 + pace->compact)
            try_glyph_end(self, parent, index, time);
    close_layer(self, layer);
    return layer;
}

// Returns the first state of the new layer, which is its cheapest.
static int take_leg(tuner *self, int first, int index) {
    enum { CANCELLING_MARGIN = 12 };
    int last = (int)self->states.count;
    if (!self->legs.at[index].lit && self->task->most_sum != VECTREX_UNBOUNDED) {
        open_layer(self);
        for (int parent = first;
             parent < last && self->states.at[parent].cost < self->states.at[first].cost + CANCELLING_MARGIN;
             parent++)
            try_cancelling(self, parent, index);
    }
    int layer = open_layer(self);
    for (int parent = first; parent < layer; parent++)
        try_times(self, parent, index);
    close_layer(self, layer);
    return layer;
}

static void list_legs(tuner *self, const vx_pass *passes, int count) {
    const vx_task *task = self->task;
    bs_point at = {0};
    for (int i = 0; i < count; i++) {
        bs_point start = vx_start(task, passes[i]), end = vx_end(task, passes[i]);
        leg step = {.target = start, .brightness = vx_brightness(task, passes[i]), .stroke = passes[i] >> 1};
        if (vx_span(at, start) > 0.8 * task->pace->longest * task->pace->rules->strongest)
            *BS_APPEND(self->legs) = (leg){.target = bs_between(at, start, 0.5),
                                           .waypoint = true,
                                           .brightness = step.brightness,
                                           .stroke = step.stroke};
        if (!vx_touch(at, start) || (i && step.brightness != vx_brightness(task, passes[i - 1])))
            *BS_APPEND(self->legs) = step;
        else if (i)
            self->legs.at[self->legs.count - 1].gap = bs_distance(at, start);
        *BS_APPEND(self->legs) = (leg){.target = end,
                                       .lit = true,
                                       .level = {fabs(start.x - end.x) < 1, fabs(start.y - end.y) < 1},
                                       .brightness = step.brightness,
                                       .stroke = step.stroke};
        at = end;
    }
    if (task->is_glyph)
        *BS_APPEND(self->legs) = (leg){.target = {task->advance, 0},
                                       .brightness = count ? vx_brightness(task, passes[count - 1]) : 0,
                                       .stroke = NONE};
}

// Tells each leg what Y the next would like. A list sets Y for every vector, so it has nothing to gain.
static void look_ahead(tuner *self) {
    const vx_pace *pace = self->task->pace;
    for (size_t i = 0; i < self->legs.count; i++) {
        leg *step = &self->legs.at[i];
        step->next_slack = NONE;
        if (pace->compact || i + 1 == self->legs.count)
            continue;
        const leg *next = step + 1;
        int time = vx_allowed_time(pace, quickest(pace, vx_span(step->target, next->target)), next->lit);
        step->next_y = next->level[1] ? 0 : strength_for(pace, next->target.y - step->target.y, time);
        step->next_slack = next->level[1] ? 0 : (int)(self->task->most_miss / time);
    }
}

static void read_back(const tuner *self, int last, vx_vectors *vectors) {
    const state *states = self->states.at;
    for (int at = last; at; at = states[at].parent)
        (void)BS_APPEND(*vectors);
    vx_vector *vector = vectors->at + vectors->count;
    for (const state *at = &states[last]; at > states; at = &states[at->parent]) {
        const leg *step = &self->legs.at[at->leg];
        vector--;
        *vector = (vx_vector){.x = at->x,
                              .y = at->y,
                              .time = at->time,
                              .brightness = step->brightness,
                              .lit = step->lit,
                              .stroke = step->stroke};
    }
}

static bool tune(const vx_task *task, const vx_pass *passes, int count, float margin, vx_vectors *vectors) {
    tuner *self = bs_alloc(1, sizeof *self);
    self->task = task;
    self->margin = margin;
    list_legs(self, passes, count);
    look_ahead(self);
    (void)BS_APPEND(self->states);
    int layer = 0;
    for (size_t i = 0; i < self->legs.count && (size_t)layer < self->states.count; i++)
        layer =
            self->legs.at[i].stroke == NONE ? end_glyph(self, layer, (int)i) : take_leg(self, layer, (int)i);
    bool found = (size_t)layer < self->states.count;
    if (found)
        read_back(self, layer, vectors);
    free(self->legs.at);
    free(self->states.at);
    free(self);
    return found;
}

bool bs_vx_tune(const vx_task *task, const vx_pass *passes, int count, vx_vectors *vectors) {
    enum { WIDEST = 400 };
    return tune(task, passes, count, (float)(25 + 9 * task->effort), vectors) ||
           tune(task, passes, count, WIDEST, vectors);
}

// ---- Long strokes ----

static bool rounds_well(const vx_pace *pace, const bs_stroke *stroke) {
    bs_point way = {stroke->ends[1].x - stroke->ends[0].x, stroke->ends[1].y - stroke->ends[0].y};
    int least = vx_allowed_time(pace, quickest(pace, vx_span(way, (bs_point){0})), true);
    for (int time = least; time <= BS_MIN(least + 30, pace->longest);
         time = vx_allowed_time(pace, time + 1, true))
        if (bs_distance(way, (bs_point){strength_for(pace, way.x, time) * time,
                                        strength_for(pace, way.y, time) * time}) < 0.6 * VECTREX_UNIT)
            return true;
    return false;
}

bs_strokes bs_vx_drawable(const bs_strokes *strokes, const vx_pace *pace, double longest) {
    bs_strokes result = {0};
    BS_EACH(const bs_stroke, stroke, *strokes) {
        const bs_point *ends = stroke->ends;
        bs_point from = {ends[0].x * VECTREX_UNIT, ends[0].y * VECTREX_UNIT},
                 to = {ends[1].x * VECTREX_UNIT, ends[1].y * VECTREX_UNIT};
        int pieces = 1 + (int)(vx_span(ends[0], ends[1]) / longest);
        while (!rounds_well(pace, &(bs_stroke){{from, bs_between(from, to, 1.0 / pieces)}}))
            pieces++;
        for (int i = 0; i < pieces; i++)
            *BS_APPEND(result) = (bs_stroke){
                {bs_between(from, to, (double)i / pieces), bs_between(from, to, (i + 1.0) / pieces)},
                stroke->brightness};
    }
    return result;
}
