// Plays Skimmer by looking into its memory, and prints the replay. After a change to the game's rules or
// maps:
//   for name in win stress; do build/tests/skimmer_bot $name > games/skimmer/$name.replay; done
#include "games/skimmer/world.h"
#include "support/skimmer.h"

#include <stdio.h>

static void fly_zone(guest *game, skimmer_pilot *pilot) {
    int number = guest_byte(game, "_zone", 0);
    int most = 0;
    const bs_statistics *run = &game->machine->statistics;
    while (guest_byte(game, "_zone", 0) == number && guest_byte(game, "_ships", 0)) {
        int before = guest_byte(game, "_ships", 0);
        uint64_t bad_frames = run->late_frames + run->torn_frames;
        fly_skimmer(game, pilot);
        if (run->late_frames + run->torn_frames > bad_frames)
            fprintf(stderr, "  a frame is late or torn at %d\n", guest_word(game, "_kit_scene_camera_x", 0));
        if (count_missiles(game))
            most = BS_MAX(most, count_large_sprites(game));
        if (guest_byte(game, "_ships", 0) < before)
            fprintf(stderr, "  a ship is lost at %d, with fuel %d\n",
                    guest_word(game, "_kit_scene_camera_x", 0), guest_byte(game, "_fuel", 0));
    }
    fprintf(stderr, "zone %d: frame %d, score %d0, %d ships, %d large sprites; %d late, %d torn\n",
            number + 1, (int)run->frames, guest_word(game, "_score", 0), guest_byte(game, "_ships", 0), most,
            (int)run->late_frames, (int)run->torn_frames);
}

static void win(guest *game) {
    skimmer_pilot pilot = {0};
    hold(game, 2, "return");
    hold(game, 2, "");
    for (int number = 0; number < ZONES; number++)
        fly_zone(game, &pilot);
    hold(game, 930, "");
    for (const char *letter = "bot"; *letter; letter++) {
        hold(game, 3, (char[]){*letter, 0});
        hold(game, 12, "");
    }
    hold(game, 60, "");
}

// On the joystick, which is slow to read, and letting each crowd gather.
static void stress(guest *game) {
    static const int crowds[ZONES] = {9, 3, 8};
    hold(game, 2, "pad-a");
    hold(game, 2, "");
    for (int number = 0; number < ZONES; number++)
        fly_zone(game, &(skimmer_pilot){.uses_stick = true, .crowd = crowds[number]});
}

int main(int argc, char **argv) {
    guest game = start_guest(SKIMMER "skimmer.po", "");
    hold(&game, 60, "");
    (argc > 1 && strcmp(argv[1], "stress") == 0 ? stress : win)(&game);
    bs_buffer replay = {0};
    bs_write_replay(&game.recorded, &replay);
    fputs(bs_buffer_text(&replay), stdout);
    bs_buffer_free(&replay);
    stop_guest(&game);
    return 0;
}
