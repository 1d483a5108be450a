// Lander's screens:   menu -> mission (ready -> flying <-> paused, then landed | crashed)
// A landing leads to its victory screen and the next terrain, and a crash back to the menu.
#include "lander.h"

#include "easy68k/frame.h"
#include "easy68k/sound.h"
#include "fonts.h"
#include "logo.h"
#include "sounds.h"
#include "state.h"
#include "text.h"
#include "victory.h"

#define BACKING KIT_RGB(0x101424) // behind text, in place of stars

enum { READY_FRAMES = 75, LANDED_FRAMES = 60, CRASHED_FRAMES = 130 };

craft_state craft;
uint16_t score;
int16_t terrain = 1;

static const kit_state menu, mission, ready, flying, paused, landed, crashed, victory, complete;
static kit_machine screens;
static uint16_t best_score, outcome;
static const char *notice, *problem; // two lines for the menu

static const char *terrain_name(void) {
    static const char *const names[OWN_TERRAINS] = {"GREY PLAIN", "RUST CANYON", "ICE SHELF",
                                                    "DRIFTING ISLES"};
    return terrain <= OWN_TERRAINS ? names[terrain - 1] : terrain_file(terrain);
}

static bool wants_to_go_on(void) {
    return kit_input.pressed & (KIT_ENTER | KIT_SPACE);
}

static void paint_figure(int y, const char *name, uint16_t value) {
    char digits[KIT_DIGITS_SIZE];
    white_print(236, y, name);
    amber_print(380, y, kit_decimal(value, digits));
}

static void paint_choice(const char *text) {
    kit_fill(kit_box_at(192, 236, 256, 32), KIT_RGB(0x283048));
    white_print(200, 245, "<");
    white_print(430, 245, ">");
    centre(amber_print, 245, text);
}

static void paint_menu(void) {
    logo_draw((KIT_WIDTH - logo_width) / 2, 96);
    kit_fill(kit_box_at(80, 198, 480, 26), BACKING);
    centre(white_print, 204, "CHOOSE WHERE TO START, AND PRESS ENTER");
    paint_choice(terrain_name());
    if (best_score)
        paint_figure(280, "BEST SCORE", best_score);
    if (notice) {
        kit_fill(kit_box_at(0, 306, KIT_WIDTH, 52), KIT_RGB(0x681828));
        centre(amber_print, 314, notice);
        centre(white_print, 334, problem);
    }
    centre(white_print, 404, "UP FIRES THE ENGINE. < AND > STEER.");
    centre(white_print, 426, "LAND GENTLY: KEEP THE GAUGES' LAMPS GREEN.");
    centre(amber_print, 448, "A YELLOW PAD EARNS 1, A GREEN PAD 2.");
}

static void enter_menu(void) {
    kit_loading();
    craft = (craft_state){.x = kit_fix16_of(92), .y = kit_fix16_of(240), .fuel = FULL_TANK};
    set_scene(paint_menu, WHOLE);
    kit_play(&sound_theme);
}

static const kit_state *update_menu(void) {
    static uint8_t bobbing;
    craft.y = kit_fix16_of(240) + 12 * kit_fix8_widen(kit_sine(bobbing += 2));
    craft.burning = bobbing < 128 ? LIFT : 0;
    int step = !!(kit_input.pressed & KIT_RIGHT) - !!(kit_input.pressed & KIT_LEFT);
    if (step) {
        int last = last_terrain();
        kit_loading();
        terrain = (int16_t)((terrain - 1 + step + last) % last + 1);
        notice = NULL;
        set_scene(paint_menu, WHOLE);
        kit_play(&sound_select);
    }
    if (!wants_to_go_on())
        return NULL;
    score = 0;
    return &ready;
}

static void leave_menu(void) {
    kit_stop(&sound_theme);
}

static void enter_mission(void) {
    paint_choice("LOADING");
    kit_loading();
    problem = load_terrain(terrain);
    if (!problem && !begin_flight(&craft, ground))
        problem = "leave sky at the top left, where the craft starts";
    notice = problem ? terrain_file(terrain) : NULL;
    set_scene(NULL, problem ? UNSEEN : WHOLE);
}

static const kit_state *update_mission(void) {
    return problem || kit_input.pressed & KIT_ESCAPE ? &menu : NULL;
}

static void enter_ready(void) {
    set_banner(terrain_name());
}

static const kit_state *update_ready(void) {
    return screens.age == READY_FRAMES || kit_input.pressed & (KIT_UP | KIT_LEFT | KIT_RIGHT) ? &flying
                                                                                              : NULL;
}

static void clear_banner(void) {
    set_banner(NULL);
}

static void keep_sounding(const kit_sound *sound, bool was_on, bool is_on) {
    if (is_on != was_on)
        (is_on ? kit_play : kit_stop)(sound);
}

static const kit_state *update_flying(void) {
    if (kit_input.pressed & KIT_P)
        return &paused;
    unsigned held = kit_input.held, burned = craft.burning;
    bool had_plenty = craft.fuel >= LOW_FUEL;
    outcome = (uint16_t)fly(&craft, ground,
                            (held & (KIT_UP | KIT_SPACE) ? LIFT : 0u) | (held & KIT_LEFT ? PUSH_LEFT : 0u) |
                                (held & KIT_RIGHT ? PUSH_RIGHT : 0u));
    keep_sounding(&sound_engine, burned & LIFT, craft.burning & LIFT);
    keep_sounding(&sound_jet, burned & (PUSH_LEFT | PUSH_RIGHT), craft.burning & (PUSH_LEFT | PUSH_RIGHT));
    if (had_plenty && craft.fuel < LOW_FUEL)
        kit_play(&sound_warning);
    return outcome == FLYING ? NULL : outcome == ON_YELLOW || outcome == ON_GREEN ? &landed : &crashed;
}

static void cut_engines(void) {
    craft.burning = 0;
    kit_stop(&sound_engine);
    kit_stop(&sound_jet);
}

static void enter_paused(void) {
    set_banner("PAUSED");
}

static const kit_state *update_paused(void) {
    return kit_input.pressed & KIT_P ? &flying : NULL;
}

static void enter_landed(void) {
    craft.dx = craft.dy = 0;
    score += outcome == ON_GREEN ? 2 : 1;
    best_score = score > best_score ? score : best_score;
    kit_play(&sound_touch);
}

static const kit_state *update_landed(void) {
    if (screens.age == 1)
        set_banner("TOUCHDOWN");
    return screens.age == LANDED_FRAMES ? &victory : NULL;
}

static void enter_crashed(void) {
    wreck_craft();
    craft.dx = craft.dy = 0;
    kit_play(&sound_crash);
}

static const kit_state *update_crashed(void) {
    // Once the blast has cleared, the wreck drops to the ground.
    if (screens.age > 24 && fly(&craft, ground, 0) != FLYING)
        craft.dy = 0;
    if (screens.age < CRASHED_FRAMES)
        return NULL;
    notice = outcome == LOST ? "LOST IN SPACE" : "WRECKED";
    problem = outcome == TOO_FAST ? "too fast: wait for green lamps" : "both feet must come down on one pad";
    return &menu;
}

static void paint_victory(void) {
    bool green = outcome == ON_GREEN;
    victory_draw_table[green](0, SKY_TOP);
    kit_fill((kit_box){0, SKY_TOP + victory_height, KIT_WIDTH, KIT_HEIGHT}, BACKING);
    centre(amber_print, 384, green ? "A PERFECT LANDING ON GREEN!" : "SAFELY DOWN ON YELLOW");
    centre(white_print, 408, green ? "2 POINTS" : "1 POINT");
    centre(white_print, 448, "PRESS ENTER");
}

static void enter_victory(void) {
    kit_loading();
    set_scene(paint_victory, UNSEEN);
    kit_play(outcome == ON_GREEN ? &sound_green : &sound_yellow);
}

static const kit_state *update_victory(void) {
    if (!wants_to_go_on())
        return kit_input.pressed & KIT_ESCAPE ? &menu : NULL;
    if (terrain >= last_terrain())
        return &complete;
    terrain++;
    return &ready;
}

static void paint_complete(void) {
    logo_draw((KIT_WIDTH - logo_width) / 2, 96);
    kit_fill(kit_box_at(128, 202, 384, 132), BACKING);
    centre(amber_print, 216, "MISSION COMPLETE");
    centre(white_print, 244,
           score == 2 * last_terrain() ? "EVERY PAD WAS GREEN. PERFECT!" : "THE CREW IS COMING HOME.");
    paint_figure(284, "SCORE", score);
    paint_figure(306, "BEST SCORE", best_score);
    centre(white_print, 432, "PRESS ENTER");
}

static void enter_complete(void) {
    kit_loading();
    craft = (craft_state){
        .x = kit_fix16_of(560), .y = kit_fix16_of(KIT_HEIGHT), .fuel = craft.fuel, .burning = LIFT};
    terrain = 1; // whose sky has the way home
    set_scene(paint_complete, WHOLE);
    kit_play(&sound_complete);
}

static const kit_state *update_complete(void) {
    if (craft.y > kit_fix16_of(176))
        craft.y -= KIT_FIX16(0.75);
    return wants_to_go_on() ? &menu : NULL;
}

static void leave_complete(void) {
    kit_stop(&sound_complete);
}

static const kit_state menu = {NULL, enter_menu, update_menu, leave_menu};
static const kit_state mission = {NULL, enter_mission, update_mission, free_terrain};
static const kit_state ready = {&mission, enter_ready, update_ready, clear_banner};
static const kit_state flying = {&mission, NULL, update_flying, cut_engines};
static const kit_state paused = {&mission, enter_paused, update_paused, clear_banner};
static const kit_state landed = {&mission, enter_landed, update_landed, NULL};
static const kit_state crashed = {&mission, enter_crashed, update_crashed, NULL};
static const kit_state victory = {NULL, enter_victory, update_victory, NULL};
static const kit_state complete = {NULL, enter_complete, update_complete, leave_complete};

int main(void) {
    kit_start(FRAME_TICKS);
    const kit_sound *silent = kit_load_sounds(all_sounds);
    if (silent) {
        notice = silent->file;
        problem = "it cannot be loaded, and will be silent";
    }
    kit_go(&screens, &menu);
    for (;;) {
        draw_frame();
        kit_frame();
        kit_update(&screens);
    }
}
