// Skimmer: the order of its screens, and a pass of play.
#include "skimmer.h"

KIT_SCENE_SPRITE(craft);

enum { FIRST_SHIPS = 4, LEAVING_FRAMES = 120, GAME_OVER_FRAMES = 200, ENDING_LINE_FRAMES = 150 };
enum { PLAYING, CLEARED, LOST, BOSS_ESCAPED }; // how a zone goes

byte pace, ticks, is_paused;

static byte outcome, outcome_time; // the frames until it takes effect

static void decide(byte how, byte frames, const char *message, const char *tune) {
    outcome = how;
    outcome_time = frames;
    say(message);
    kit_stop(MUSIC_CHANNEL + 3);
    kit_play(MUSIC_CHANNEL, tune);
}

static void judge(void) {
    if (!ships || typed == KIT_KEY_ESCAPE) {
        decide(LOST, ships ? 2 : GAME_OVER_FRAMES, "GAME OVER", sound_game_over);
    } else if (boss_state == BOSS_IS_GONE) {
        decide(BOSS_ESCAPED, LEAVING_FRAMES, "IT GOT AWAY!", sound_game_over);
        is_leaving = 1;
    } else if (boss_state == BOSS_IS_DEAD || (boss_state == NO_BOSS && passes_left <= LEAVING_FRAMES)) {
        decide(CLEARED, LEAVING_FRAMES, "ZONE CLEAR. FUEL BONUS", sound_clear);
        add_score(10 * fuel);
        is_leaving = 1;
    }
}

static void play_zone(unsigned start) {
    start_zone(start);
    outcome = PLAYING;
    while (outcome == PLAYING || outcome_time) {
        if (typed == 'P' && outcome == PLAYING) {
            is_paused ^= 1;
            if (!is_paused && boss_state == BOSS_FIGHTS)
                show_boss_gauge();
            else
                say(is_paused ? "PAUSED" : "");
        }
        if (!is_paused) {
            ticks += pace;
            scroll_zone();
        }
        move_boss();
        move_enemies();
        fly_craft();
        move_bullets();
        if (outcome != PLAYING)
            outcome_time -= pace;
        else
            judge();
        update_panel();
        next_pass();
    }
    is_paused = 0;
}

// The flight home at dawn, under fireworks.
static void play_ending(void) {
    static const char *const lines[] = {"THE MOTHERSHIP IS DOWN", "ITS SWARM FALLS SILENT",
                                        "THE SUN COMES UP",       "ON A FREE WORLD",
                                        "WELL FLOWN, PILOT!",     "THE END"};
    byte line, time;
    add_score(500 * ships);
    zone = HOMEWARD;
    start_zone(0);
    for (line = 0; line != sizeof lines / sizeof *lines; ++line) {
        say(lines[line]);
        for (time = 0; time != ENDING_LINE_FRAMES; ++time) {
            ++ticks;
            scroll_zone();
            if (!(ticks & 15))
                add_enemy(BLAST, LEFT_EDGE + 40 + (kit_random() & 127) - 16,
                          TOP_EDGE + 12 + (kit_random() & 63));
            move_enemies();
            SHOW(&craft_sprite, ticks >> 2 & 1, LEFT_EDGE + 70, TOP_EDGE + 74 + (wave[ticks >> 2] >> 2));
            update_panel();
            next_pass();
        }
    }
}

static void play_game(void) {
    unsigned start = 0;
    score = 0;
    ships = FIRST_SHIPS;
    has_power = 0;
    kit_seed = 1;
    while (zone != ZONES) {
        play_zone(start);
        start = 0;
        if (outcome == CLEARED)
            ++zone;
        else if (outcome == BOSS_ESCAPED && ships && --ships)
            start = boss_start;
        else
            return;
    }
    play_ending();
}

int main(void) {
    load_scores();
    for (;;) {
        zone = run_title();
        play_game();
    }
    return 0;
}
