// Plays Girders by looking into its memory, and writes every replay. After a change to the rules or a level:
//   build/tests/girders_bot games/girders
// It follows the shortest way to its goal. When a turn ends wrongly it goes back, and tries something else.
#include "base/file.h"
#include "base/random.h"
#include "support/girders.h"

enum { LONGEST = 20000, SAVE_EVERY = 8, FAR = 100000, SEARCH_FRAMES = 200000, PATIENCE = 40 };
enum { GO_LEFT = 1, GO_RIGHT = 2, GO_UP = 4, GO_DOWN = 8, JUMP = 16 };

typedef struct {
    bare_vectrex *game, *saves;
    uint8_t keys[LONGEST];
    int frame;
    bs_random random;
} bot;

typedef struct {
    int x, y;
    int outcome;                               // the one that ends the errand
    bool (*is_done)(const bare_vectrex *game); // or else this does
    bool shuns_hammers;
} errand;

static bs_input input_of(int keys) {
    static const int named[] = {BS_KEY_LEFT, BS_KEY_RIGHT, BS_KEY_UP, BS_KEY_DOWN, ' '};
    bs_input input = {0};
    for (size_t i = 0; i < BS_COUNT(named); i++)
        input.held[named[i]] = keys >> i & 1;
    return input;
}

static void press(bot *self, int keys) {
    if (self->frame % SAVE_EVERY == 0)
        self->saves[self->frame / SAVE_EVERY] = *self->game;
    self->keys[self->frame++] = (uint8_t)keys;
    bs_input input = input_of(keys);
    bare_frame(self->game, &input);
}

static void go_back_to(bot *self, int frame) {
    self->frame = frame - frame % SAVE_EVERY;
    *self->game = self->saves[self->frame / SAVE_EVERY];
    while (self->frame < frame)
        press(self, self->keys[self->frame]);
}

static void wait_for(bot *self, int screen) {
    while (bare_variable(self->game, "screen") != screen)
        press(self, 0);
}

// ---- The way ----

typedef struct {
    int x, y, kind, link, across; // the last two are stops, or -1
    int distance, next;
} stop;

static int stop_at(const bare_vectrex *game, int pointer) {
    int address = bare_word(game, pointer);
    return address ? (address - bare_address(game, "stops")) / STOP : -1;
}

static void try_way(stop *stops, int from, int to) {
    int distance =
        stops[to].distance + abs(stops[to].x - stops[from].x) + abs(stops[to].y - stops[from].y) + 1;
    if (distance < stops[from].distance) {
        stops[from].distance = distance;
        stops[from].next = to;
    }
}

static bool spans_goal(const stop *left, const errand *goal) {
    return left->kind != RIGHT_END && left->x <= goal->x && goal->x <= left[1].x && goal->y - left->y >= -8 &&
           goal->y - left->y < 24;
}

static void find_ways(const bare_vectrex *game, const errand *goal, stop *stops) {
    int count = stop_at(game, bare_address(game, "stops_end"));
    for (int i = 0, at = bare_address(game, "stops"); i < count; i++, at += STOP)
        stops[i] = (stop){bare_byte(game, at + STOP_X),    bare_byte(game, at + STOP_Y),
                          bare_byte(game, at + STOP_KIND), stop_at(game, at + STOP_LINK),
                          stop_at(game, at + STOP_ACROSS), FAR};
    for (int pass = 0; pass < count; pass++)
        for (int i = 0; i < count; i++) {
            if (spans_goal(&stops[i], goal))
                for (int end = i; end <= i + 1; end++) {
                    stops[end].distance = abs(stops[end].x - goal->x);
                    stops[end].next = 2 * i + 1 - end;
                }
            if (stops[i].kind != LEFT_END)
                try_way(stops, i, i - 1);
            if (stops[i].kind != RIGHT_END)
                try_way(stops, i, i + 1);
            if (stops[i].kind == FOOT)
                try_way(stops, i, stops[i].link);
            if (stops[i].kind <= RIGHT_END && stops[i].across >= 0 &&
                stops[stops[i].across].y > stops[i].y - 12)
                try_way(stops, i, stops[i].across + (stops[i].kind == LEFT_END));
        }
}

static int towards(int from, int to) {
    return to > from ? GO_RIGHT : to < from ? GO_LEFT : 0;
}

static int follow_way(const bot *self, const errand *goal, const stop *stops) {
    const bare_vectrex *game = self->game;
    int state = bare_variable(game, "hero_state"), x = bare_variable(game, "hero_x");
    if (state != WALKING)
        return state == CLIMBING ? GO_UP : self->keys[self->frame - 1] & ~JUMP;
    const stop *left = &stops[stop_at(game, bare_address(game, "hero_ground"))];
    if (spans_goal(left, goal))
        return towards(x, goal->x);
    const stop *best = left + (left[1].distance + left[1].x - x <= left->distance + x - left->x);
    if (abs(best->x - x) > 2)
        return towards(x, best->x);
    if (best->kind == FOOT && best->next == best->link)
        return GO_UP;
    int step = best->next - (int)(best - stops);
    if (best->kind == LEFT_END ? step == 1 : best->kind == RIGHT_END ? step == -1 : true)
        return towards(0, step);
    return (best->kind == LEFT_END ? GO_LEFT : GO_RIGHT) | (stops[best->link].y < best->y - 12 ? JUMP : 0);
}

// Runs at whatever is coming, and jumps it.
static int dodge(const bare_vectrex *game, const errand *goal, int keys) {
    if (bare_variable(game, "hero_state") != WALKING || (bare_variable(game, "hammer_time") & 0xFF) > 8)
        return keys;
    int x = bare_variable(game, "hero_x"), y = bare_variable(game, "hero_y");
    for (int slot = 0, at = bare_address(game, "movers"); slot < BARRELS + FLAMES; slot++, at += MOVER) {
        int away = bare_byte(game, at + MOVER_X) - x, way = towards(0, away);
        bool is_coming = (bare_byte(game, at + MOVER_DX) < 0) == (away > 0) || keys == way;
        if (bare_word(game, at + MOVER_STEP) && goal->outcome != (slot < BARRELS ? STRUCK : BURNT) &&
            is_coming && abs(bare_byte(game, at + MOVER_Y) - y) < 5 && abs(away) < (slot < BARRELS ? 25 : 19))
            return way | JUMP;
    }
    return keys;
}

// ---- The search ----

static bool has_failed(const bare_vectrex *game, const errand *goal) {
    return bare_variable(game, "outcome") || (goal->shuns_hammers && bare_variable(game, "hammer_time"));
}

static void run_errand(bot *self, errand goal) {
    stop stops[MOST_STOPS] = {0};
    find_ways(self->game, &goal, stops);
    int first = self->frame, furthest = 0, failures = 0, odd_keys = 0, odd_frames = 0;
    for (int tried = 0; tried < SEARCH_FRAMES; tried++) {
        int keys = dodge(self->game, &goal, follow_way(self, &goal, stops));
        if (odd_frames-- > 0)
            keys = odd_keys == JUMP ? keys | JUMP : odd_keys;
        press(self, keys);
        if (goal.is_done ? goal.is_done(self->game) : bare_variable(self->game, "outcome") == goal.outcome)
            return;
        if (!has_failed(self->game, &goal))
            continue;
        failures = self->frame > furthest + 20 ? 0 : failures + 1;
        furthest = BS_MAX(furthest, self->frame);
        int back = 6 + bs_random_below(&self->random, 14 + failures * 8);
        if (failures > PATIENCE) {
            back = self->frame;
            furthest = 0;
        }
        go_back_to(self, BS_MAX(self->frame - back, first));
        static const int choices[] = {JUMP, 0, GO_LEFT | JUMP, GO_RIGHT | JUMP, GO_LEFT, GO_RIGHT, GO_DOWN};
        odd_keys = choices[bs_random_below(&self->random, BS_COUNT(choices))];
        odd_frames = odd_keys == JUMP ? 4 : 10 + bs_random_below(&self->random, 50);
    }
    fprintf(stderr, "no way was found from frame %d to (%d, %d)\n", first, goal.x, goal.y);
    exit(1);
}

static errand errand_to(const bot *self, const char *place, int index, int outcome) {
    int address = bare_address(self->game, place) + 2 * index;
    return (errand){bare_byte(self->game, address + 1), bare_byte(self->game, address), outcome};
}

// ---- The replays ----

static void begin(bot *self, int level) {
    for (int frame = 0; frame < 100; frame++)
        press(self, frame % 2 && frame < 2 * level - 2 ? GO_RIGHT : 0);
    press(self, JUMP);
    wait_for(self, PLAY_SCREEN);
}

static bool has_hammer(const bare_vectrex *game) {
    return bare_variable(game, "hammer_time");
}

static bool has_smashed(const bare_vectrex *game, const char *movers, int slots) {
    int first = bare_address(game, movers);
    for (int slot = 0; slot < slots; slot++)
        if (bare_word(game, first + slot * MOVER + MOVER_STEP) == bare_address(game, "fade"))
            return true;
    return false;
}

static bool has_smashed_barrel(const bare_vectrex *game) {
    return has_smashed(game, "barrels", BARRELS);
}

static bool has_smashed_flame(const bare_vectrex *game) {
    return has_smashed(game, "flames", FLAMES);
}

static void try_hammer(bot *self) {
    errand goal = errand_to(self, "hammer_places", 0, PLAYING);
    goal.is_done = has_hammer;
    run_errand(self, goal);
    run_errand(self, (errand){20, -82, PLAYING, has_smashed_barrel});
}

static void win(bot *self) {
    begin(self, 1);
    try_hammer(self);
    for (int level = 0; level < 3; level++) {
        run_errand(self, errand_to(self, "cat_place", 0, RESCUED));
        wait_for(self, RESCUE_SCREEN);
        wait_for(self, PLAY_SCREEN);
    }
}

static bool is_late_and_crowded(const bare_vectrex *game) {
    return girders_is_crowded(game) && bare_variable(game, "bonus") <= 0x44;
}

// Each layout with every figure out, and the hero jumping barrels near the top.
static void stress(bot *self) {
    begin(self, 4);
    for (int level = 0;; level++) {
        errand brute = errand_to(self, "brute_place", 0, PLAYING);
        brute.x += brute.x > errand_to(self, "cat_place", 0, PLAYING).x ? -64 : 64;
        run_errand(self, (errand){brute.x, brute.y, PLAYING, is_late_and_crowded, true});
        if (level == 2)
            break;
        run_errand(self, errand_to(self, "cat_place", 0, RESCUED));
        wait_for(self, RESCUE_SCREEN);
        wait_for(self, PLAY_SCREEN);
    }
}

static bool has_company(const bare_vectrex *game) {
    return bare_variable(game, "bonus") <= 0x55;
}

static void hammer(bot *self) {
    begin(self, 4);
    run_errand(self, (errand){-60, -85, PLAYING, has_company, true});
    try_hammer(self);
    run_errand(self, (errand){-80, -86, PLAYING, has_smashed_flame});
}

static void struck(bot *self) {
    begin(self, 1);
    run_errand(self, (errand){0, -43, STRUCK});
}

static void burnt(bot *self) {
    begin(self, 1);
    run_errand(self, errand_to(self, "start_place", 0, BURNT));
}

static void seized(bot *self) {
    begin(self, 1);
    run_errand(self, errand_to(self, "brute_place", 0, SEIZED));
}

static bool is_at_the_brink(const bare_vectrex *game) {
    return bare_variable(game, "hero_x") < -90;
}

static void fallen(bot *self) {
    begin(self, 1);
    run_errand(self, (errand){-92, -87, PLAYING, is_at_the_brink});
    while (!bare_variable(self->game, "outcome"))
        press(self, GO_LEFT);
}

// Nothing can reach him on the stub of a broken ladder.
static void timed_out(bot *self) {
    begin(self, 1);
    while (!bare_variable(self->game, "outcome"))
        press(self, GO_UP | GO_LEFT);
}

static void game_over(bot *self) {
    begin(self, 9);
    wait_for(self, GAME_OVER_SCREEN);
    wait_for(self, TITLE_SCREEN);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*play)(bot *self);
    } replays[] = {{"win", win},
                   {"stress", stress},
                   {"replays/hammer", hammer},
                   {"replays/struck", struck},
                   {"replays/burnt", burnt},
                   {"replays/seized", seized},
                   {"replays/fallen", fallen},
                   {"replays/timed-out", timed_out},
                   {"replays/game-over", game_over}};
    bot self = {.saves = bs_alloc(LONGEST / SAVE_EVERY, sizeof(bare_vectrex))};
    bs_files files = {0};
    for (size_t i = 0; i < BS_COUNT(replays); i++) {
        self = (bot){start_bare(GIRDERS_IMAGE), self.saves, .random = {1}};
        replays[i].play(&self);
        fprintf(stderr, "%s: %d frames, the worst of %ld cycles\n", replays[i].name, self.frame,
                self.game->most_work);
        bs_replay replay = {0};
        for (int frame = 0; frame < self.frame + 10; frame++) {
            bs_input input = input_of(frame < self.frame ? self.keys[frame] : 0);
            bs_replay_add(&replay, &input);
        }
        char *path = bs_format("%s/%s.replay", argc > 1 ? argv[1] : ".", replays[i].name);
        bs_write_replay(&replay, bs_files_add(&files, path));
        free(path);
        free(replay.steps.at);
        stop_bare(self.game);
    }
    bool good = bs_files_write(&files, &(bs_diagnostics){0});
    bs_files_free(&files);
    free(self.saves);
    return !good;
}
