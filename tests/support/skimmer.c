// The pilot tries each way of steering against where everything is heading, and takes the safest that brings
// it toward its target.
#include "support/skimmer.h"

#include "games/skimmer/world.h"
#include "machines/iigs/machine.h"
#include "support/support.h"

enum { SAVES = (IIGS_DISK_BLOCKS - 8) * IIGS_BLOCK, FRAMES_AHEAD = 36, HOME_X = LEFT_EDGE + 26 };

const char *fresh_skimmer_disk(void) {
    const bs_buffer *disk = read_file(SKIMMER "skimmer.po");
    memset(disk->data + SAVES, 0, disk->size - SAVES);
    write_file("skimmer.po", disk->data, disk->size);
    succeed("cp '" SKIMMER "skimmer.sym' .");
    return "skimmer.po";
}

static bool is_pod(int kind) {
    return kind == FUEL || kind == POWER || kind == SHIELD;
}

int count_large_sprites(const guest *game) {
    int count = guest_byte(game, "_boss_state", 0) == BOSS_FIGHTS;
    for (int i = 0; i < MOST_ENEMIES; i++) {
        int kind = guest_byte(game, "_enemy_kind", i);
        int x = guest_byte(game, "_enemy_x", i);
        count += kind && !is_pod(kind) && x >= LEFT_EDGE + 4 && x <= RIGHT_EDGE - 4;
    }
    return count;
}

int count_missiles(const guest *game) {
    int count = 0;
    for (int i = 0; i < MISSILES; i++)
        count += guest_byte(game, "_missile_y", i) != 0;
    return count;
}

typedef struct {
    int kind;            // NOTHING for a bullet
    double x, y, dx, dy; // a pass
} thing;

typedef struct {
    int pace, x, y, goal_x, goal_y;
    thing things[MOST_ENEMIES + MOST_BULLETS];
    int count;
    int floors[160], roofs[160];
} outlook;

static void see(outlook *view, uint8_t *seen, int kind, int x, int y) {
    bool is_new = abs(x - seen[0]) > 6 || abs(y - seen[1]) > 6;
    double share = kind || view->pace == 2 ? 1 : 0.5; // bullets move in every other pass at 60 Hz
    view->things[view->count++] = (thing){.kind = kind,
                                          .x = x,
                                          .y = y,
                                          .dx = is_new ? -1 : (x - seen[0]) * share,
                                          .dy = is_new ? 0 : (y - seen[1]) * share};
    seen[0] = (uint8_t)x;
    seen[1] = (uint8_t)y;
}

static outlook look(const guest *game, skimmer_pilot *pilot) {
    outlook view = {.pace = guest_byte(game, "_pace", 0),
                    .x = guest_byte(game, "_craft_x", 0),
                    .y = guest_byte(game, "_craft_y", 0)};
    for (int i = 0; i < MOST_ENEMIES; i++) {
        int kind = guest_byte(game, "_enemy_kind", i);
        if (kind && kind != BLAST)
            see(&view, pilot->seen[i], kind, guest_byte(game, "_enemy_x", i),
                guest_byte(game, "_enemy_y", i));
    }
    for (int i = 0; i < MOST_BULLETS; i++)
        if (guest_byte(game, "_bullet_y", i))
            see(&view, pilot->seen[MOST_ENEMIES + i], NOTHING, guest_byte(game, "_bullet_x", i),
                guest_byte(game, "_bullet_y", i));
    uint32_t floor_address = (uint32_t)guest_word(game, "_floors", 0);
    uint32_t roof_address = (uint32_t)guest_word(game, "_roofs", 0);
    for (uint32_t i = 0; i < BS_COUNT(view.floors); i++) {
        view.floors[i] = game->machine->type->peek(game->machine, floor_address + i);
        view.roofs[i] = game->machine->type->peek(game->machine, roof_address + i);
    }
    return view;
}

// Level with a pod, the boss or whatever flies nearest; or low over a tank, to bomb it.
static void choose_goal(const guest *game, outlook *view, bool hunts) {
    double nearest = 1000;
    view->goal_x = HOME_X;
    view->goal_y = TOP_EDGE + 70;
    if (guest_byte(game, "_boss_state", 0) == BOSS_FIGHTS) {
        view->goal_y = guest_byte(game, "_boss_y", 0);
        nearest = guest_byte(game, "_fuel", 0) < 16 ? 300 : 0;
    }
    for (const thing *each = view->things; each < view->things + view->count; each++) {
        bool wanted = is_pod(each->kind) || each->kind == TANK;
        double distance = each->x - (wanted ? 60 : 0);
        if (each->x < view->x || distance > nearest || !(wanted || (hunts && each->kind)))
            continue;
        nearest = distance;
        view->goal_y = (int)each->y - (each->kind == TANK ? 24 : 0);
    }
}

static double danger_at(const outlook *view, int pass, int x, int y) {
    int slice = (x + pass) / 2 + 1;
    double danger = 0;
    for (int i = slice - 1; i <= slice + 2; i++)
        danger += 3 * (BS_MAX(y + 9 - view->floors[i], 0) + BS_MAX(view->roofs[i] + 9 - y, 0));
    for (const thing *each = view->things; each < view->things + view->count; each++) {
        double across = each->x + each->dx * pass - x;
        double down = each->y + each->dy * pass - y;
        double reach = each->kind ? 19 : 13;
        if (!is_pod(each->kind))
            danger += BS_MAX(reach * reach - 2 * across * across - down * down, 0) / 4;
    }
    return danger;
}

static double cost_of(const outlook *view, int right, int down, int frames) {
    int x = view->x;
    int y = view->y;
    double cost = 0;
    for (int pass = 1; pass <= FRAMES_AHEAD / view->pace; pass++) {
        if (pass * view->pace <= frames) {
            x = BS_MAX(BS_MIN(x + right * view->pace, RIGHT_EDGE - 40), LEFT_EDGE + 8);
            y = BS_MAX(y + down * (view->pace + 1), TOP_EDGE + 6);
        }
        cost += danger_at(view, pass, x, y) * 40 / (10 + pass * view->pace);
        cost += (abs(y - view->goal_y) + abs(x - view->goal_x)) / 8.0 + (right || down ? 0.3 : 0);
    }
    return cost;
}

static bool has_bomb_target(const outlook *view) {
    for (const thing *each = view->things; each < view->things + view->count; each++) {
        double lead = 12 + (9 + (each->y - view->y) / 2) / view->pace;
        bool stands = each->kind == TANK || each->kind == TURRET || each->kind == RADAR || each->kind == BOAT;
        if (stands && each->y > view->y && each->x - view->x < lead + 6 && each->x - view->x > lead - 8)
            return true;
    }
    return false;
}

void fly_skimmer(guest *game, skimmer_pilot *pilot) {
    static const int durations[] = {4, 10, 20, FRAMES_AHEAD};
    outlook view = look(game, pilot);
    bool hunts = count_large_sprites(game) >= pilot->crowd || guest_byte(game, "_boss_state", 0);
    choose_goal(game, &view, hunts);
    double least = 1e18;
    int best = 0;
    for (int way = 0; way < 9; way++)
        for (size_t i = 0; i < BS_COUNT(durations); i++) {
            double cost = cost_of(&view, way % 3 - 1, way / 3 - 1, durations[i]);
            if (cost < least) {
                least = cost;
                best = way;
            }
        }
    bool stick = pilot->uses_stick;
    bs_input input = {0};
    input.held[stick ? BS_PAD_LEFT : BS_KEY_LEFT] = best % 3 == 0;
    input.held[stick ? BS_PAD_RIGHT : BS_KEY_RIGHT] = best % 3 == 2;
    input.held[stick ? BS_PAD_UP : BS_KEY_CONTROL] = best / 3 == 0;
    input.held[stick ? BS_PAD_DOWN : BS_KEY_SHIFT] = best / 3 == 2;
    input.held[stick ? BS_PAD_A : BS_KEY_COMMAND] = hunts;
    input.held[stick ? BS_PAD_B : BS_KEY_ALT] = has_bomb_target(&view) || (hunts && pilot->crowd);
    for (int frame = 0; frame < view.pace; frame++)
        play_frame(game, &input);
}
