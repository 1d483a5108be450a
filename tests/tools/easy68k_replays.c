// Plays the replays of Vinyl, Lander and Touchdown again, after a change to their rules. Run it in the games
// folder, with a name to play only that game.
#include "support/kit_game.h"
#include "support/support.h"

#define FLY(game, ...)                                                                                       \
    fly_lander(game, (const waypoint[]){__VA_ARGS__}, BS_COUNT(((const waypoint[]){__VA_ARGS__})))

static void save(guest *game, const char *name) {
    bs_buffer out = {0};
    bs_write_replay(&game->recorded, &out);
    write_file(text("%s.replay", name), out.data, out.size);
    printf("%s: its worst frame costs %.0f\n", name, game->machine->statistics.most_work);
    bs_buffer_free(&out);
    stop_guest(game);
}

static void press_return(guest *game, int after) {
    hold(game, after, "");
    hold(game, 2, "return");
}

static void record_vinyl(void) {
    guest game = start_guest(VINYL, "");
    play_vinyl(&game, 120);
    hold(&game, 200, "");
    save(&game, "vinyl/win");

    game = start_guest(VINYL, "");
    press_return(&game, 20);
    wait_for_screen(&game, "lost");
    press_return(&game, 100);
    wait_for_screen(&game, "playing");
    hold(&game, 200, "left");
    hold(&game, 2, "escape");
    hold(&game, 20, "");
    save(&game, "vinyl/lose");

    // The stress is the game with the heaviest frame among many.
    int heaviest = 0;
    double most = 0;
    for (int seed = 0; seed < 100; seed++) {
        game = start_guest(VINYL, "speed=300000");
        play_vinyl(&game, seed);
        heaviest = game.machine->statistics.most_work > most ? seed : heaviest;
        most = BS_MAX(most, game.machine->statistics.most_work);
        stop_guest(&game);
    }
    game = start_guest(VINYL, "");
    play_vinyl(&game, heaviest);
    hold(&game, 50, "");
    save(&game, "vinyl/stress");
}

static void go_on(guest *game) {
    wait_for_screen(game, "victory");
    press_return(game, 90);
}

static void start_terrain(guest *game, const char *choice) {
    wait_for_screen(game, "menu");
    hold(game, 2, choice);
    press_return(game, 40);
}

static void record_lander(void) {
    guest game = start_guest(LANDER, "");
    press_return(&game, 100);
    FLY(&game, {192, 330}, {192, 408});
    go_on(&game);
    FLY(&game, {340, 160}, {470, 220}, {470, 440});
    go_on(&game);
    FLY(&game, {260, 200}, {380, 345}, {460, 385}, {538, 405}, {538, 448});
    go_on(&game);
    FLY(&game, {205, 190}, {205, 350}, {72, 385}, {72, 440});
    go_on(&game);
    hold(&game, 250, "");
    save(&game, "lander/win");

    // Every way to crash, with all engines burning where the ground has most detail.
    game = start_guest(LANDER, "");
    start_terrain(&game, "");
    FLY(&game, {192, 130}, {192, 2000});
    start_terrain(&game, "right");
    FLY(&game, {340, 160}, {470, 220}, {470, 330}, {456, 420}, {456, 440});
    start_terrain(&game, "right");
    FLY(&game, {260, 200}, {380, 345}, {460, 385}, {560, 385}, {600, 385});
    start_terrain(&game, "right");
    FLY(&game, {205, 190}, {205, 350}, {170, 370}, {170, 440});
    start_terrain(&game, "");
    hold(&game, 60, "up right");
    hold(&game, 2, "p");
    hold(&game, 30, "");
    hold(&game, 2, "p");
    while (is_on_screen(&game, "flying"))
        hold(&game, 1, "up left right");
    wait_for_screen(&game, "menu");
    hold(&game, 50, "");
    save(&game, "lander/stress");
}

static void record_touchdown(void) {
    for (int seed = 100;; seed++) {
        guest game = start_guest(TOUCHDOWN, "");
        // A game with one crash in it shows more.
        if (play_touchdown(&game, seed) && game_value(&game, "craft_left", 0, 2) == 2) {
            hold(&game, 200, "");
            save(&game, "touchdown/win");
            return;
        }
        stop_guest(&game);
    }
}

int main(int argc, char **argv) {
    const char *only = argc > 1 ? argv[1] : "";
    if (strstr("touchdown", only))
        record_touchdown();
    if (strstr("lander", only))
        record_lander();
    if (strstr("vinyl", only))
        record_vinyl();
    return 0;
}
