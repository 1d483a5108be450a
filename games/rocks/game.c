// One game, from the first wave to its end.
#include "rocks.h"

enum {
    FIRST_SEED = 0x5EED,
    WAVE_PAUSE = 120,
    WRECK_PAUSE = 150,
    BANNER_FRAMES = 300,
    DEMONSTRATION_FRAMES = 1500
};

unsigned char game_mode, wave, ships;

static const unsigned char last_waves[] = {8, 3, 8};

static unsigned char wave_pause, wreck_pause, beat_wait, beat_period, beat_is_high;
static unsigned char quarry, pilot_clock, hit_step;
enum { SEARCHING, BREAKING_STRUCK, BREAKING_STRIKER };

// The attract mode plays in silence.
void play_sound(unsigned char channel, const char *sound) {
    if (game_mode != DEMONSTRATION)
        kit_play(channel, sound);
}

// Its rocks arrive one a frame, so that no frame has all the work.
static unsigned char rocks_to_come;

static void begin_wave(void) {
    ++wave;
    rocks_to_come = game_mode == STORM ? 26 : wave < 4 ? 2 + 2 * wave : wave + 3 + (wave == 4);
    beat_wait = beat_period = 56;
    if (object_picture[SHIP] && ship_shield < 60) { // a rock may appear on top of it
        ship_shield = 60;
        object_radius[SHIP] = 0;
    }
    show_wave();
}

static void bring_rock(void) {
    --rocks_to_come;
    add_rock(game_mode != STORM ? LARGE : rocks_to_come < 13 ? SMALL : MEDIUM);
    if (game_mode == STORM && !rocks_to_come && !object_picture[SAUCER])
        summon_saucer();
}

// Every game starts from the same state, random numbers included.
static void begin_game(void) {
    kit_blank();
    kit_silence();
    kit_seed = FIRST_SEED;
    ships = 3;
    wave = wave_pause = wreck_pause = beat_is_high = pilot_clock = 0;
    quarry = FIRST_ROCK;
    hit_step = SEARCHING;
    clear_field();
    reset_score();
    launch_ship();
    show_status();
    begin_wave();
    kit_show();
}

// Two notes that quicken as a wave goes on.
static void beat(void) {
    if (--beat_wait)
        return;
    if (beat_period > 14 && beat_is_high)
        beat_period -= 2;
    beat_wait = beat_period;
    beat_is_high ^= 1;
    play_sound(BEAT_CHANNEL, beat_is_high ? sound_beat_high : sound_beat_low);
}

static void destroy(unsigned char slot) {
    if (slot >= FIRST_ROCK) {
        break_rock(slot);
    } else if (!object_picture[slot]) { // it left in the meantime
        return;
    } else if (slot == SAUCER) {
        break_saucer();
    } else {
        wreck_ship();
        wreck_pause = WRECK_PAUSE;
        --ships;
        show_ships();
    }
}

// A hit costs as much as the search for one, so each step of it takes the search's place for a frame.
static void collide(void) {
    static const unsigned char digits[] = {1, 5, 2}, places[] = {HUNDREDS, TENS, TENS};
    if (hit_step == SEARCHING) {
        if (!find_hit())
            return;
        if (hit_by != SHIP)
            free_object(hit_by);
        hit_step = BREAKING_STRUCK;
    } else if (hit_step == BREAKING_STRUCK) {
        if (hit_object >= FIRST_ROCK)
            award(digits[rock_size[hit_object]], places[rock_size[hit_object]]);
        destroy(hit_object);
        hit_step = hit_by == SHIP ? BREAKING_STRIKER : SEARCHING;
    } else {
        destroy(hit_by);
        hit_step = SEARCHING;
    }
}

// Turns to one rock and fires until it is gone, moving now and then.
static void fly_by_itself(void) {
    unsigned char turn;
    held = pressed = 0;
    if (!object_picture[quarry] && ++quarry == SLOTS)
        quarry = FIRST_ROCK;
    if (!object_picture[quarry] || !object_picture[SHIP])
        return;
    turn = (direction_between(SHIP, quarry) - ship_direction) & (DIRECTIONS - 1);
    held = !turn ? 0 : turn < DIRECTIONS / 2 ? RIGHT : LEFT;
    if (turn < 2 || turn > DIRECTIONS - 2)
        held |= FIRE;
    if (++pilot_clock > 230)
        held |= THRUST;
}

static void run_field(void) {
    run_saucer();
    move_objects();
    show_stars();
    show_ship();
    if (rocks_to_come)
        bring_rock();
    else
        collide();
}

static void pause(void) {
    kit_silence();
    show_message("PAUSED");
    do {
        show_objects();
        show_stars();
        next_frame();
    } while (!typed && !pressed);
    show_wave();
}

static void show_banner(unsigned char banner, const char *tune) {
    unsigned frame;
    kit_silence();
    play_sound(0, tune);
    for (frame = 0; frame < BANNER_FRAMES && !(frame > 90 && pressed & (FIRE | START)); ++frame) {
        if (banner == ALL_CLEAR_BANNER && (frame & 3) == 0)
            add_firework();
        move_objects();
        show_stars();
        kit_place(KIT_PICTURE(banner_pictures, banner), 160, 64);
        next_frame();
    }
}

// Each ship that comes home is worth 2,000.
static void celebrate(void) {
    unsigned char thousands = ships * 2;
    while (thousands--)
        award(1, THOUSANDS);
    show_message("WELL FLOWN");
    show_banner(ALL_CLEAR_BANNER, sound_victory);
}

// False once the last wave is cleared.
static unsigned char run_waves(void) {
    if (rock_count || rocks_to_come) {
        beat();
    } else if (wave_pause) {
        if (!--wave_pause && wave == last_waves[game_mode])
            return 0;
        if (!wave_pause)
            begin_wave();
    } else if (!object_picture[SAUCER]) {
        wave_pause = WAVE_PAUSE;
        play_sound(JINGLE_CHANNEL, sound_wave);
    }
    return 1;
}

void play_game(unsigned char mode) {
    unsigned frames = 0;
    game_mode = mode;
    begin_game();
    for (;;) {
        next_frame();
        if (mode == DEMONSTRATION) {
            if (player_stirs() || ++frames == DEMONSTRATION_FRAMES)
                return;
            fly_by_itself();
        } else if (typed == 'P') {
            pause();
        } else if (typed == 'C') {
            player_stirs();
        }
        if (typed == KIT_KEY_ESCAPE || (wreck_pause && !--wreck_pause && !ships)) {
            show_banner(GAME_OVER_BANNER, sound_game_over);
            return;
        }
        if (!wreck_pause && ship_is_lost())
            launch_ship();
        if (!run_waves()) {
            celebrate();
            return;
        }
        fly_ship();
        run_field();
    }
}
