// Plays Rocks by looking into its memory, and prints the replay. After a change to the game's rules:
//   for name in win stress victory; do build/tests/rocks_bot $name > games/rocks/$name.replay; done
#include "games/rocks/rocks.h"
#include "support/guest.h"

#include <math.h>
#include <stdio.h>

#define TURN_RADIANS 6.283185307179586

typedef struct {
    double x, y, dx, dy; // in pixels, from the ship
} motion;

static double difference(const guest *game, const char *array, int slot, double steps, double wrap) {
    int to = guest_word(game, array, slot), from = guest_word(game, array, SHIP);
    return wrap > 0 ? remainder((to - from) / steps, wrap) : ((int16_t)to - (int16_t)from / 2.0) / steps;
}

static motion motion_of(const guest *game, int slot) {
    return (motion){difference(game, "_object_x", slot, 128, 320),
                    difference(game, "_object_y", slot, 256, KIT_FIELD_HEIGHT),
                    difference(game, "_object_dx", slot, 128, 0),
                    difference(game, "_object_dy", slot, 256, 0)};
}

// How many pictures the ship must turn to lead the most pressing target; and how far off that is.
static int aim(const guest *game, double *distance) {
    double best = INFINITY;
    int turn = 0;
    *distance = INFINITY;
    for (int slot = SAUCER; slot < SLOTS; slot = slot == SAUCER ? FIRST_ROCK : slot + 1) {
        if (!guest_word(game, "_object_picture", slot))
            continue;
        motion target = motion_of(game, slot);
        double frames = 0;
        for (int i = 0; i < 4; i++)
            frames = hypot(target.x + target.dx * frames, target.y + target.dy * frames) / 4;
        double angle = atan2(target.x + target.dx * frames, -(target.y + target.dy * frames)) / TURN_RADIANS *
                       DIRECTIONS;
        int needed = (int)lround(remainder(angle - guest_byte(game, "_ship_direction", 0), DIRECTIONS));
        double cost = frames + 1.5 * abs(needed) +
                      8 * (target.x * target.dx + target.y * target.dy) / (frames * 4 + 1) -
                      (slot == SAUCER ? 30 : 0);
        if (cost < best) {
            best = cost;
            turn = needed;
            *distance = frames * 4;
        }
    }
    return turn;
}

static void fight(guest *game, bool reckless) {
    double distance;
    int turn = aim(game, &distance);
    uint64_t clock = game->machine->statistics.passes;
    bs_input input = {0};
    input.held[BS_KEY_LEFT] = turn < 0;
    input.held[BS_KEY_RIGHT] = turn > 0;
    input.held[BS_KEY_CONTROL] =
        clock % 6 < 3 && (reckless || (abs(turn) <= (distance < 40) && distance < 170));
    input.held[BS_KEY_SHIFT] =
        reckless ? clock % 64 < 20 : !turn && distance > 110 && isfinite(distance) && clock % 8 < 2;
    play_frame(game, &input);
}

static void tap(guest *game, const char *key) {
    hold(game, 4, key);
    hold(game, 16, "");
}

static void lose_every_ship(guest *game) {
    while (guest_byte(game, "_ships", 0)) {
        double distance;
        int turn = aim(game, &distance);
        hold(game, 1, turn < 0 ? "left shift" : turn > 0 ? "right shift" : "shift");
    }
}

static void win(guest *game) {
    tap(game, "return");
    while (guest_byte(game, "_wave", 0) < 4 && guest_byte(game, "_ships", 0))
        fight(game, false);
    lose_every_ship(game);
    hold(game, 500, "");
    static const char *const initials[] = {"right", "control", "left", "control", "left", "left", "control"};
    for (size_t i = 0; i < BS_COUNT(initials); i++)
        tap(game, initials[i]);
    hold(game, 400, "");
    tap(game, "c");
    tap(game, "return");
    for (int frame = 0; frame < 400; frame++)
        fight(game, false);
}

static void victory(guest *game) {
    tap(game, "down");
    tap(game, "return");
    while ((guest_byte(game, "_wave", 0) < 3 || !guest_byte(game, "_wave_pause", 0)) &&
           guest_byte(game, "_ships", 0))
        fight(game, false);
    hold(game, 460, "");
}

static bool is_fullest_scene(const guest *game) {
    int mediums = 0, present = 0;
    for (int slot = 0; slot < SLOTS; slot++) {
        present += (slot < FIRST_SPARK || slot >= FIRST_ROCK) && guest_word(game, "_object_picture", slot);
        mediums += guest_byte(game, "_rock_size", slot) == MEDIUM;
    }
    return mediums == 13 && present == SLOTS - (FIRST_ROCK - FIRST_SPARK);
}

static guest at_title(void) {
    guest game = start_guest(BUILD_DIR "/games/rocks/rocks.po", "");
    hold(&game, 120, "");
    tap(&game, "c");
    return game;
}

// Looks for a heading on which all four shots are out, beside the saucer's two, before any rock is hit.
// Then it flies into the thick of it.
static void stress(guest *game) {
    for (int turning = 0; turning < 64 && !is_fullest_scene(game); turning++) {
        stop_guest(game);
        *game = at_title();
        tap(game, "down");
        hold(game, 1, "return");
        hold(game, turning, "left");
        hold(game, 64 - turning, "");
        for (int shot = 0; shot < 5; shot++) {
            hold(game, 1, "control shift");
            hold(game, 1, "shift");
        }
    }
    for (int frame = 0; frame < 3000 && guest_byte(game, "_ships", 0); frame++)
        fight(game, true);
}

int main(int argc, char **argv) {
    guest game = at_title();
    const char *name = argc > 1 ? argv[1] : "win";
    (strcmp(name, "stress") == 0 ? stress : strcmp(name, "victory") == 0 ? victory : win)(&game);
    bs_buffer replay = {0};
    bs_write_replay(&game.recorded, &replay);
    fputs(bs_buffer_text(&replay), stdout);
    bs_buffer_free(&replay);
    stop_guest(&game);
    return 0;
}
