// Around the stage: the displays, the speakers, the ticker and the crowd. Nothing moves over them, so each is
// drawn only when it changes, and the slow ones change a little in each frame.
#include "vinyl.h"

#include "cone.h"
#include "easy68k/display.h"
#include "fan.h"
#include "fonts.h"
#include "hall.h"
#include "lamps.h"

#define PANEL KIT_RGB(0x0A0410)

enum { RIGHT_TOWER = 540, LABEL_Y = 131, CONE_X = 32, CONE_Y = 272 };
enum { TICKER_X = 12, TICKER_Y = 387, METER_X = 468, METER_WIDTH = 160 };
enum { FANS = 10, FANS_Y = 408 };
enum { BORED, SWAYING, JUMPING, FAN_POSES };

static kit_display records_display = {13, 46, 2, 29, 7, KIT_RGB(0xFFD030), KIT_RGB(0x281C14)};
static kit_display seconds_display = {RIGHT_TOWER + 13, 46, 2, 29, 7, KIT_RGB(0xFF4060), KIT_RGB(0x2C1018)};

static const char *ticker;
static int16_t letters_shown, meter_shown, next_fan;
static uint8_t fan_poses[FANS];
static uint8_t pulses[2]; // on each tower: 0, or the colour of the lamps while a beat is young

void set_ticker(const char *text) {
    kit_fill(kit_box_at(TICKER_X, TICKER_Y, 32 * white_width, 16), PANEL);
    ticker = text;
    letters_shown = 0;
}

static void draw_letter(int16_t place) {
    const char letter[] = {ticker[place], 0};
    white_print(TICKER_X + place * white_width, TICKER_Y, letter);
}

static void draw_meter(int16_t from, int16_t to, bool lit) {
    if (from < to)
        kit_fill(kit_box_at(METER_X + from, TICKER_Y, to - from, 14),
                 lit ? KIT_RGB(0x28E0D8) : KIT_RGB(0x2A2044));
}

static void draw_fan(int16_t fan) {
    static const uint8_t people[FANS] = {0, 1, 2, 3, 1, 0, 3, 2, 0, 1};
    fan_draw_table[people[fan] * FAN_POSES + fan_poses[fan]](fan * fan_width, FANS_Y);
}

static uint8_t fan_pose(int16_t fan) {
    static const uint8_t hard_to_please[FANS] = {7, 3, 9, 1, 5, 0, 4, 8, 2, 6};
    if (show.mood <= hard_to_please[fan] * (BEST_MOOD / FANS))
        return BORED;
    return song_playing != SILENCE && (beat.count + fan) & 1 ? JUMPING : SWAYING;
}

static void draw_tower(bool right) {
    int x = right ? RIGHT_TOWER : 0;
    lamps_draw_table[pulses[right]](x + 8, 8);
    cone_draw_table[pulses[right] != 0](x + CONE_X, CONE_Y);
}

void reset_house(void) {
    ticker = "";
    letters_shown = 0;
    records_display.value = (uint16_t)show.records_left;
    seconds_display.value = (uint16_t)show.seconds_left;
    meter_shown = (int16_t)(show.mood / (BEST_MOOD / METER_WIDTH));
    for (int fan = 0; fan < FANS; fan++)
        fan_poses[fan] = fan_pose((int16_t)fan);
}

// Only one of the three in a frame. Letters and fans can wait while the stage is busy.
static void update_one_part(void) {
    uint8_t pulse =
        song_playing != SILENCE && beat.phase < beat.ticks_a_minute / 2 ? 1 + (beat.count & 3) : 0;
    if (pulse != pulses[0] || pulse != pulses[1]) {
        bool right = pulse == pulses[0];
        pulses[right] = pulse;
        draw_tower(right);
    } else if (stage_is_busy()) {
        return;
    } else if (ticker[letters_shown]) {
        draw_letter(letters_shown++);
    } else {
        next_fan = (int16_t)(next_fan == FANS - 1 ? 0 : next_fan + 1);
        uint8_t pose = fan_pose(next_fan);
        if (pose != fan_poses[next_fan]) {
            fan_poses[next_fan] = pose;
            draw_fan(next_fan);
        }
    }
}

void update_house(void) {
    int16_t meter = (int16_t)((uint16_t)show.mood / (BEST_MOOD / METER_WIDTH));
    if (meter != meter_shown)
        draw_meter(kit_lesser(meter, meter_shown), kit_greater(meter, meter_shown), meter > meter_shown);
    meter_shown = meter;
    // A frame that changes a display has done its share.
    if (records_display.value != show.records_left)
        kit_display_change(&records_display, (uint16_t)show.records_left);
    else if (seconds_display.value != show.seconds_left)
        kit_display_change(&seconds_display, (uint16_t)show.seconds_left);
    else
        update_one_part();
}

void draw_house(void) {
    hall_draw(0, 0);
    gold_print(9, LABEL_Y, "RECORDS");
    gold_print(RIGHT_TOWER + 9, LABEL_Y, "SECONDS");
    gold_print(METER_X - 66, TICKER_Y, "CROWD");
    kit_display_draw(&records_display, records_display.value);
    kit_display_draw(&seconds_display, seconds_display.value);
    // The mark that the meter must reach.
    kit_fill(kit_box_at(METER_X + WINNING_MOOD / (BEST_MOOD / METER_WIDTH) - 2, TICKER_Y - 5, 4, 24),
             KIT_RGB(0xFFD030));
    draw_meter(0, meter_shown, true);
    draw_meter(meter_shown, METER_WIDTH, false);
    draw_tower(false);
    draw_tower(true);
    for (int16_t place = 0; place < letters_shown; place++)
        draw_letter(place);
    for (int fan = 0; fan < FANS; fan++)
        draw_fan((int16_t)fan);
}
