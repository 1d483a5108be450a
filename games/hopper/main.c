// Hopper: the game's states, from the title to the feast. README.md has their diagram.
#include "fixed.h"
#include "screens.h"
#include "view.h"

#include "sounds.h"

enum { FIRST_LIVES = 5, MOST_LIVES = 9, CLEARED_FRAMES = 130, LOST_FRAMES = 100, FADE_FRAMES = 8 };

extern const char level_text[];

game_progress progress;
kit_machine game;

const kit_state title, away, playing, paused, cleared, life_lost, game_over, victory;

static int scene_age;            // frames since the backdrop was drawn
static uint32_t unpicked;        // when the level was last left
static const kit_scenery *trail; // the level's map, if it scrolls
static bool level_is_ready, hint_is_read;

static bool pressed(int keys) {
    return kit_input.pressed & keys;
}

static void begin_scene(const kit_sound *music) {
    start_effects();
    kit_music(music);
    scene_age = 0;
}

// Fades out over a state's last frames.
static bool has_lasted(int frames) {
    kit_darkness = kit_clamp((game.age - frames + FADE_FRAMES) * KIT_BLACKOUT / FADE_FRAMES, 0, KIT_BLACKOUT);
    return game.age >= frames;
}

static void choose_level(int number) {
    kit_loading();
    progress.level = number;
    read_level(level_text, number);
    trail = read_trail();
    hint_is_read = false;
    unpicked = UINT32_MAX;
    level_is_ready = false;
}

// ---- The title ----

static void enter_title(void) {
    choose_level(0);
    draw_title();
    begin_scene(&sound_theme);
}

static const kit_state *update_title(void) {
    if (pressed(KIT_START | KIT_A)) {
        progress = (game_progress){.level = progress.level, .lives = FIRST_LIVES};
        return &playing;
    }
    if (pressed(KIT_LEFT | KIT_RIGHT)) {
        kit_loading();
        int levels = count_levels(level_text);
        choose_level((progress.level + (pressed(KIT_LEFT) ? levels - 1 : 1)) % levels);
        draw_title();
        kit_play(&sound_pop);
    }
    place_title(scene_age);
    place_effects();
    return 0;
}

static const kit_state *update_away(void) {
    return pressed(KIT_SELECT) ? &title : 0;
}

// ---- In a level ----

static void enter_playing(void) {
    static const kit_sound *const tunes[THEMES] = {&sound_meadow, &sound_dunes,   &sound_cave,
                                                   &sound_peaks,  &sound_volcano, &sound_hive};
    if (level_is_ready)
        return;
    kit_loading();
    start_world(unpicked);
    draw_level(trail);
    start_status(hint_is_read ? "" : level.hint);
    hint_is_read = true;
    begin_scene(tunes[level.theme]);
    place_world();
    level_is_ready = true;
}

static void run_world(void) {
    uint32_t before = world.unpicked;
    step_world();
    if (world.unpicked != before) {
        progress.carrots += __builtin_popcount(before ^ world.unpicked);
        draw_status();
    }
    age_hint();
    follow_hero();
    place_world();
    place_effects();
}

static const kit_state *update_playing(void) {
    run_world();
    progress.frames++;
    if (kit_is_in(&world.hero.machine, &hero_hurt))
        return &life_lost;
    if (kit_is_in(&world.machine, &level_left))
        return &cleared;
    return pressed(KIT_START) ? &paused : 0;
}

static void enter_paused(void) {
    kit_pause_music(true);
    kit_play(&sound_pause);
}

static const kit_state *update_paused(void) {
    place_world();
    place_banner("Paused");
    return pressed(KIT_START) ? &playing : 0;
}

static void leave_paused(void) {
    kit_pause_music(false);
}

static void enter_cleared(void) {
    kit_music(&sound_cleared);
}

static const kit_state *update_cleared(void) {
    int height = kit_abs(kit_sine((uint8_t)(game.age * 4))) * 12 / PIXEL;
    if (game.age == 0) {
        progress.lives += progress.lives < MOST_LIVES;
        draw_status();
    }
    if (game.age % 8 == 0)
        add_puff(SPARKLE, world.door.x + kit_sine((uint8_t)(game.age * 13)) / 16,
                 world.door.y - 12 - game.age % 13);
    show_door();
    place_hopper(CHEERING, game.age & 32, world.door.x, world.door.y - height);
    place_effects();
    place_banner("Level cleared!  +#");
    if (!has_lasted(CLEARED_FRAMES))
        return 0;
    kit_loading();
    if (progress.level + 1 == count_levels(level_text))
        return &victory;
    choose_level(progress.level + 1);
    return &playing;
}

// Carrots that were picked stay picked.
static void enter_life_lost(void) {
    kit_music(0);
    progress.lives--;
    progress.lives_lost++;
    unpicked = world.unpicked;
    level_is_ready = false;
}

static const kit_state *update_life_lost(void) {
    if (has_lasted(LOST_FRAMES))
        return progress.lives ? &playing : &game_over;
    draw_status();
    run_world();
    return 0;
}

// ---- The two endings ----

static void enter_game_over(void) {
    draw_game_over();
    begin_scene(&sound_game_over);
}

static const kit_state *update_game_over(void) {
    place_game_over(scene_age);
    place_effects();
    if (!pressed(KIT_START))
        return 0;
    progress.lives = FIRST_LIVES;
    return &playing;
}

static void enter_victory(void) {
    level.theme = MEADOW;
    draw_victory();
    begin_scene(&sound_victory);
}

static const kit_state *update_victory(void) {
    place_victory(scene_age);
    place_effects();
    return pressed(KIT_START) ? &title : 0;
}

const kit_state title = {0, enter_title, update_title, 0};
const kit_state away = {0, 0, update_away, 0};
const kit_state playing = {&away, enter_playing, update_playing, 0};
const kit_state paused = {&away, enter_paused, update_paused, leave_paused};
const kit_state cleared = {&away, enter_cleared, update_cleared, 0};
const kit_state life_lost = {&away, enter_life_lost, update_life_lost, 0};
const kit_state game_over = {&away, enter_game_over, update_game_over, 0};
const kit_state victory = {&away, enter_victory, update_victory, 0};

int main(void) {
    kit_go(&game, &title);
    for (;; scene_age++) {
        if (scene_age <= FADE_FRAMES)
            kit_darkness = KIT_BLACKOUT - scene_age * KIT_BLACKOUT / FADE_FRAMES;
        kit_scene_show();
        kit_update(&game);
    }
}
