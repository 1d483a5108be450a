// Vinyl's screens:   title -> game (ready -> playing) -> result (won | lost) -> game ...
#include "vinyl.h"

#include "easy68k/frame.h"
#include "easy68k/sound.h"
#include "easy68k/tasks.h"
#include "fonts.h"
#include "logo.h"
#include "sounds.h"
#include "star.h"
#include "state.h"
#include "text.h"

enum { MIDDLE = KIT_WIDTH / 2, READY_FRAMES = 120, DEAF_FRAMES = 40 };
enum { LONGEST_FRAME = 40 }; // in ticks. After a longer one, the whole show has waited

show_state show;

static const kit_state title, game, ready, playing, result, won, lost, trouble;
static kit_machine screens;
static uint32_t seed; // frames so far, since no two players wait equally long
static int16_t best_score;
static const char *bad_file, *problem;

static void centre(void (*print)(int, int, const char *), int y, const char *text) {
    print(kit_centred(text, white_width, MIDDLE), y, text);
}

static void paint_panel(int top, int bottom) {
    kit_fill(kit_box_at(STAGE_LEFT + 12, top, STAGE_RIGHT - STAGE_LEFT - 24, bottom - top),
             KIT_RGB(0xFFC858));
    kit_fill(kit_box_at(STAGE_LEFT + 16, top + 4, STAGE_RIGHT - STAGE_LEFT - 32, bottom - top - 8),
             KIT_RGB(0x140A24));
}

static bool wants_a_game(void) {
    return kit_input.pressed & (KIT_ENTER | KIT_SPACE);
}

static void dance_to(int16_t song) {
    play_song(song);
    set_ticker(song_title(song));
    show.activity = DANCING;
}

static void stop_music(void) {
    play_song(SILENCE);
}

static void paint_title(void) {
    logo_draw(MIDDLE - logo_width / 2, 22);
    paint_panel(118, 226);
    centre(white_print, 132, "CATCH TEN SONGS IN A MINUTE.");
    centre(white_print, 152, "< AND > WALK. STAND STILL TO");
    centre(white_print, 172, "DANCE: WIN HALF THE CROWD.");
    centre(gold_print, 198, "PRESS ENTER");
}

static void enter_title(void) {
    kit_loading();
    begin_show(&show, 0);
    set_scene(paint_title);
}

static const kit_state *update_title(void) {
    if (screens.age == 0)
        dance_to(0);
    return wants_a_game() ? &ready : NULL;
}

static void enter_game(void) {
    kit_loading();
    begin_show(&show, seed);
    bad_file = "RECORDS.BMP";
    problem = load_records();
}

static const kit_state *update_game(void) {
    return problem ? &trouble : kit_input.pressed & KIT_ESCAPE ? &title : NULL;
}

static void leave_game(void) {
    stop_music();
    free_records();
    KIT_GIVE_ALL(show.falling);
}

static void paint_ready(void) {
    kit_fill(kit_box_at(MIDDLE - 152, 76, 304, 120), KIT_RGB(0x140A24));
    kit_fill(kit_box_at(MIDDLE - 148, 80, 296, 80), KIT_RGB(0xFFDC78));
    draw_record(false, 0, MIDDLE - 100, 96);
    draw_record(true, 0, MIDDLE + 52, 96);
    gold_print(MIDDLE - 105, 171, "CATCH");
    white_print(MIDDLE + 47, 171, "DODGE");
}

static void enter_ready(void) {
    set_scene(problem ? NULL : paint_ready);
    set_ticker("GET READY");
}

static const kit_state *update_ready(void) {
    if (screens.age == READY_FRAMES)
        return &playing;
    if (screens.age % (READY_FRAMES / 3) == 0)
        kit_play(&sound_tick);
    return NULL;
}

static void enter_playing(void) {
    kit_loading();
    set_scene(NULL);
    set_ticker("CATCH A RECORD!");
    kit_play(&sound_go);
}

static void react(unsigned events) {
    if (events & (CAUGHT | SCRATCHED)) {
        play_song(show.song);
        const char *news =
            show.records_left ? song_title(kit_greater(show.song, 0)) : "NOW DANCE FOR THE CROWD!";
        set_ticker(show.song == SILENCE ? "SCRATCHED! FIND ANOTHER" : news);
    }
    kit_play(events & SCRATCHED ? &sound_scratch : events & CAUGHT ? &sound_catch : &sound_drop);
    add_spark(events & CAUGHT, show.gone_x, kit_lesser(show.gone_y, STAGE_FLOOR - RECORD_SIZE));
}

// A slow simulator takes several steps for each picture.
static const kit_state *update_playing(void) {
    if (is_over(&show))
        return is_won(&show) ? &won : &lost;
    int16_t seconds = show.seconds_left;
    int direction = !!(kit_input.held & KIT_RIGHT) - !!(kit_input.held & KIT_LEFT);
    int16_t ticks = kit_lesser((int16_t)kit_elapsed, LONGEST_FRAME);
    do {
        unsigned events = step_show(&show, direction);
        if (events)
            react(events);
        ticks -= FRAME_TICKS;
    } while (ticks > 0 && !is_over(&show));
    if (show.seconds_left != seconds && seconds <= 10)
        kit_play(&sound_tick);
    return NULL;
}

static void paint_figure(int y, const char *name, int16_t value) {
    char digits[KIT_DIGITS_SIZE];
    const char *text = kit_decimal((uint16_t)value, digits);
    white_print(MIDDLE - 132, y, name);
    gold_print(MIDDLE + 132 - kit_text_length(text) * gold_width, y, text);
}

static void paint_result(void) {
    static const char *const verdicts[] = {"TIME'S UP!", "YOU WIN. POLITE APPLAUSE", "YOU WIN. THEY LOVE IT!",
                                           "YOU WIN. A STANDING OVATION!"};
    int16_t crowd = crowd_percent(&show);
    int stars = is_won(&show) ? 1 + (crowd >= 65) + (crowd >= 80) : 0;
    paint_panel(18, 228);
    centre(gold_print, 32, !stars && !show.records_left ? "TOO LITTLE DANCING!" : verdicts[stars]);
    for (int star = 0; star < 3; star++)
        star_draw_table[star < stars](MIDDLE - 66 + 48 * star, 54);
    paint_figure(96, "SONGS", (int16_t)(SONGS - show.records_left));
    paint_figure(114, "CROWD, PER CENT", crowd);
    paint_figure(132, "SCORE", show_score(&show));
    paint_figure(150, "BEST", best_score);
    if (stars)
        centre(white_print, 180, "< AND > PICK A SONG");
    centre(gold_print, 200, "ENTER FOR ANOTHER GO");
}

static void enter_result(void) {
    kit_loading();
    best_score = kit_greater(best_score, show_score(&show));
    show.activity = STUNNED;
    set_scene(paint_result);
}

static const kit_state *update_result(void) {
    return wants_a_game() ? &ready : kit_input.pressed & KIT_ESCAPE ? &title : NULL;
}

static void enter_won(void) {
    show.activity = IDLE;
    kit_play(&sound_applause);
}

// The last song plays on, and the player may choose any of the others.
static const kit_state *update_won(void) {
    if (screens.age == 0)
        dance_to(SONGS - 1);
    else if (screens.age > DEAF_FRAMES && kit_input.pressed & (KIT_LEFT | KIT_RIGHT))
        dance_to((int16_t)((song_playing + (kit_input.pressed & KIT_LEFT ? SONGS - 1 : 1)) % SONGS));
    return NULL;
}

static void enter_lost(void) {
    set_ticker("THE CROWD GOES HOME");
    kit_play(&sound_boo);
}

static void paint_trouble(void) {
    kit_fill(kit_box_at(0, 156, KIT_WIDTH, 72), KIT_RGB(0x801020));
    centre(gold_print, 164, bad_file);
    centre(white_print, 184, problem);
    centre(gold_print, 204, "PRESS ENTER");
}

static void enter_trouble(void) {
    kit_loading();
    begin_show(&show, 0);
    set_scene(paint_trouble);
}

static const kit_state *update_trouble(void) {
    return wants_a_game() ? &title : NULL;
}

static const kit_state title = {NULL, enter_title, update_title, stop_music};
static const kit_state game = {NULL, enter_game, update_game, leave_game};
static const kit_state ready = {&game, enter_ready, update_ready, NULL};
static const kit_state playing = {&game, enter_playing, update_playing, NULL};
static const kit_state result = {NULL, enter_result, update_result, stop_music};
static const kit_state won = {&result, enter_won, update_won, NULL};
static const kit_state lost = {&result, enter_lost, NULL, NULL};
static const kit_state trouble = {NULL, enter_trouble, update_trouble, NULL};

int main(void) {
    kit_start(FRAME_TICKS);
    kit_drop_late_frames();
    const kit_sound *silent = kit_load_sounds(all_sounds);
    if (silent) {
        bad_file = silent->file;
        problem = "it cannot be loaded, and will be silent";
    }
    kit_go(&screens, silent ? &trouble : &title);
    for (;; seed++) {
        draw_frame();
        kit_frame();
        keep_time();
        kit_update(&screens);
    }
}
