// Plays Hopper, and prints the replay. It searches ahead with the game's own rules, compiled for the host,
// and then gives the keys that it found to the real cartridge. After a change to the rules or the levels:
//   build/tests/hopper_bot win > games/hopper/win.replay
//   build/tests/hopper_bot stress > games/hopper/stress.replay
// It changes its keys only ten times a second, so a level that it clears asks for no finer timing than that.
#include "fixed.h"
#include "support/hopper.h"
#include "support/support.h"

enum { FRAMES_A_MOVE = 6, NARROW_BEAM = 300, BEAM = 3000, MOST_MOVES = 600, SEEN = 1 << 16, FAR = 999 };

static const hero_state *const hero = &world.hero;

typedef struct {
    world_state world;
    int score;
    uint8_t moves[MOST_MOVES];
} line_of_play;

static const uint8_t choices[] = {0,       KIT_LEFT, KIT_RIGHT, KIT_A, KIT_A | KIT_LEFT, KIT_A | KIT_RIGHT,
                                  KIT_DOWN};

// To each carrot and to the door, in steps from cell to cell.
static int distances[MOST_CARROTS + 1][ROWS][MOST_COLUMNS];

// Breadth first.
static void flood(int to[ROWS][MOST_COLUMNS], spot goal) {
    static const spot ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    spot queue[ROWS * MOST_COLUMNS] = {{goal.x / TILE, BS_MAX(goal.y / TILE - 1, 0)}}, *end = queue + 1;
    for (int cell = 0; cell < ROWS * MOST_COLUMNS; cell++)
        to[cell / MOST_COLUMNS][cell % MOST_COLUMNS] = FAR;
    to[queue->y][queue->x] = 0;
    for (const spot *from = queue; from < end; from++)
        for (const spot *way = ways; way < ways + BS_COUNT(ways); way++) {
            spot next = {from->x + way->x, from->y + way->y};
            if (next.y < ROWS && cell_at(next.x * TILE, next.y * TILE) != WALL && to[next.y][next.x] == FAR) {
                to[next.y][next.x] = to[from->y][from->x] + 1;
                *end++ = next;
            }
        }
}

static void measure_distances(void) {
    for (int i = 0; i <= MOST_CARROTS; i++)
        flood(distances[i], i < MOST_CARROTS ? world.carrots[i] : world.door);
}

static int score(void) {
    int nearest = FAR, row = kit_clamp(pixels(hero->y - 1) / TILE, 0, ROWS - 1),
        column = pixels(hero->x) / TILE;
    for (int i = 0; i <= MOST_CARROTS; i++)
        if (i < MOST_CARROTS ? world.unpicked >> i & 1 : !world.unpicked)
            nearest = BS_MIN(nearest, distances[i][row][column]);
    return __builtin_popcount(world.unpicked) * 2 * MOST_COLUMNS + nearest;
}

// Lines that differ in none of these are taken for one, which keeps the beam wide.
static unsigned likeness(void) {
    int traits[] = {pixels(hero->x) / 5, pixels(hero->y) / 5, hero->dy / (2 * PIXEL), (int)world.unpicked,
                    kit_input.held & KIT_A};
    unsigned hash = 0;
    for (size_t i = 0; i < BS_COUNT(traits); i++)
        hash = (hash + (unsigned)traits[i]) * 0x9E3779B1u;
    return hash / (UINT32_MAX / SEEN + 1);
}

static int compare_lines(const void *first, const void *second) {
    const line_of_play *a = *(line_of_play *const *)first, *b = *(line_of_play *const *)second;
    return a->score != b->score ? a->score - b->score : (a > b) - (a < b);
}

// False if Hopper is hurt.
static bool try_move(const line_of_play *line, int move, uint8_t keys) {
    world = line->world;
    kit_input.held = move ? line->moves[move - 1] : 0;
    for (int frame = 0; frame < FRAMES_A_MOVE; frame++)
        step_with(keys);
    return kit_is_in(&hero->machine, &hero_alive) && pixels(hero->y - 1) < ROWS * TILE;
}

// Finds the keys for each move of the level that was read last. The first `idle` moves only hop on the spot.
// False if a beam of that width finds none.
static bool solve(uint8_t moves[MOST_MOVES], int idle, int beam) {
    static line_of_play lines[2][BEAM * BS_COUNT(choices)], *best[BEAM * BS_COUNT(choices)];
    start_world(UINT32_MAX);
    measure_distances();
    lines[0][0] = (line_of_play){world};
    best[0] = lines[0];
    for (int move = 0, count = 1; move < MOST_MOVES && count; move++) {
        line_of_play *next = lines[!(move & 1)], *end = next;
        bool seen[SEEN] = {0};
        for (size_t i = 0; i < (size_t)BS_MIN(count, beam) * BS_COUNT(choices); i++) {
            const line_of_play *line = best[i / BS_COUNT(choices)];
            uint8_t keys = choices[i % BS_COUNT(choices)];
            if ((move < idle && keys != (move % 8 < 2 ? KIT_A : 0)) || !try_move(line, move, keys) ||
                seen[likeness()])
                continue;
            seen[likeness()] = true;
            *end = (line_of_play){world, score()};
            memcpy(end->moves, line->moves, MOST_MOVES);
            end->moves[move] = keys;
            if (kit_is_in(&world.machine, &level_left)) {
                memcpy(moves, end->moves, MOST_MOVES);
                return true;
            }
            end++;
        }
        for (count = 0; next + count < end; count++)
            best[count] = next + count;
        qsort(best, (size_t)count, sizeof(line_of_play *), compare_lines);
    }
    return false;
}

static bool is_in(const guest *game, const char *state) {
    return strcmp(hopper_state(game), state) == 0;
}

// Under stress it lingers, and pauses while all is still on the screen.
static void play_level(guest *game, int number, bool stress) {
    uint8_t moves[MOST_MOVES];
    int pause_at = stress ? 30 : -1;
    int idle = stress ? 40 : 0;
    load_level(number);
    if (!solve(moves, idle, NARROW_BEAM) && !solve(moves, idle, BEAM)) {
        fprintf(stderr, "%s cannot be cleared.\n", level.name);
        exit(1);
    }
    while (!is_in(game, "cleared")) {
        int time = guest_word(game, "world", 0), keys = moves[time / FRAMES_A_MOVE];
        if (!is_in(game, "playing") || time + 1 >= MOST_MOVES * FRAMES_A_MOVE) {
            fprintf(stderr, "The cartridge plays %s differently. Build it again.\n", level.name);
            exit(1);
        }
        bs_input input = {0};
        input.held[BS_KEY_LEFT] = keys & KIT_LEFT;
        input.held[BS_KEY_RIGHT] = keys & KIT_RIGHT;
        input.held[BS_KEY_DOWN] = keys & KIT_DOWN;
        input.held[BS_KEY_UP] = keys & KIT_A;
        for (int frame = 0; frame < (time == pause_at ? 30 : 1); frame++) {
            input.held[BS_KEY_RETURN] = time == pause_at && frame % 29 == 0;
            play_frame(game, &input);
        }
    }
    while (is_in(game, "cleared"))
        hold(game, 1, "");
}

int main(int argc, char **argv) {
    guest game = start_guest(HOPPER, "");
    int levels = count_levels(read_text(HOPPER_LEVELS));
    bool stress = argc > 1 && strcmp(argv[1], "stress") == 0;
    hold(&game, stress ? 10 : 150, "");
    hold(&game, 2, stress ? "left" : "");
    hold(&game, 1, "return");
    for (int number = stress ? levels - 1 : 0; number < levels; number++)
        play_level(&game, number, stress);
    hold(&game, stress ? 10 : 150, "");
    bs_buffer replay = {0};
    bs_write_replay(&game.recorded, &replay);
    fputs(bs_buffer_text(&replay), stdout);
    bs_buffer_free(&replay);
    stop_guest(&game);
    return 0;
}
