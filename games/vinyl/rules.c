#include "rules.h"

#define GRAVITY KIT_FIX8(0.055)

enum { LEFTMOST = STAGE_LEFT + DANCER_WIDTH / 2, RIGHTMOST = STAGE_RIGHT - DANCER_WIDTH / 2 };
enum {
    SWAY = 10,
    KEEP_AWAY = 90,
    STUN_FRAMES = 30,
    LEAST_SPACING = 38,
    TICKS_A_SECOND = FRAME_TICKS * FRAMES_A_SECOND
};
// Records are dealt from a shuffled bag, so that no run of bad luck is long.
enum { BAG = 7, GENUINE_IN_BAG = 2 };

void begin_show(show_state *show, uint32_t seed) {
    *show = (show_state){.dancer_x = (LEFTMOST + RIGHTMOST) / 2,
                         .song = SILENCE,
                         .records_left = SONGS,
                         .seconds_left = SECONDS,
                         .mood = BEST_MOOD / 3};
    kit_random_seed(&show->random, seed);
    for (int i = 0; i < RECORDS; i++)
        show->returns[i] = show->last_return = (uint16_t)(1 + i * 54);
}

// A genuine record must be walked to. Half of the broken ones are aimed at the dancer.
static int16_t choose_lane(show_state *show, bool broken) {
    if (broken && kit_random_below(&show->random, 2))
        return (int16_t)kit_clamp(show->dancer_x + kit_random_between(&show->random, -40, 40), LEFTMOST,
                                  RIGHTMOST);
    int16_t from = kit_greater((int16_t)(show->dancer_x - KEEP_AWAY), LEFTMOST);
    int16_t barred = (int16_t)(kit_lesser((int16_t)(show->dancer_x + KEEP_AWAY), RIGHTMOST) - from);
    int16_t lane = kit_random_between(&show->random, LEFTMOST, (int16_t)(RIGHTMOST - barred));
    return lane > from || (lane == from && from == LEFTMOST) ? (int16_t)(lane + barred) : lane;
}

static void launch(show_state *show, record *disc) {
    if (!show->in_bag) {
        show->in_bag = BAG;
        show->genuine_in_bag = GENUINE_IN_BAG;
    }
    disc->broken = kit_random_below(&show->random, (uint16_t)show->in_bag--) >= show->genuine_in_bag;
    show->genuine_in_bag = (int16_t)(show->genuine_in_bag - !disc->broken);
    disc->lane = disc->x = choose_lane(show, disc->broken);
    disc->y = kit_fix16_of(-RECORD_SIZE);
    disc->speed = kit_random_between(&show->random, KIT_FIX8(0.5), KIT_FIX8(2));
    disc->angle = 0;
}

static void launch_those_due(show_state *show) {
    for (uint16_t *due = show->returns, *end = due + (RECORDS - show->falling.count); due < end;)
        if (*due == show->frame) {
            *due = *--end;
            record *disc = KIT_TAKE(show->falling);
            if (disc)
                launch(show, disc);
        } else {
            due++;
        }
}

// It keeps its distance from the others' times if it can, so that records come in a steady rain.
static uint16_t choose_return(show_state *show) {
    int32_t due = show->frame + SOONEST_RETURN + kit_random_below(&show->random, 3 * FRAMES_A_SECOND / 2);
    if (due < show->last_return + LEAST_SPACING)
        due = show->last_return + LEAST_SPACING;
    return show->last_return = (uint16_t)kit_clamp(due, 0, show->frame + LATEST_RETURN);
}

static void send_away(show_state *show, record *disc) {
    show->gone_x = (int16_t)(disc->x - RECORD_SIZE / 2);
    show->gone_y = kit_fix16_whole(disc->y);
    show->returns[RECORDS - show->falling.count] = choose_return(show);
    KIT_GIVE(show->falling, disc);
}

// The dancer reaches out for a genuine record, and a broken one has to hit the head or the chest.
static bool is_caught(const show_state *show, const record *disc) {
    static const kit_box reach = {-32, DANCER_TOP + 8, 32, STAGE_FLOOR},
                         body = {-16, DANCER_TOP + 20, 16, DANCER_TOP + 72};
    kit_box place = kit_box_at(disc->x - show->dancer_x - 18, kit_fix16_whole(disc->y) + 6, 36, 36);
    return disc->broken ? kit_boxes_overlap(place, body) : kit_boxes_overlap(place, reach);
}

static unsigned fall(show_state *show, record *disc) {
    disc->speed += GRAVITY;
    disc->y += kit_fix8_widen(disc->speed);
    disc->angle += 5;
    disc->x = (int16_t)(disc->lane + kit_fix8_times(SWAY, kit_sine(disc->angle)));
    if (disc->y < kit_fix16_of(DANCER_TOP - RECORD_SIZE))
        return 0;
    if (is_caught(show, disc))
        return disc->broken ? SCRATCHED : CAUGHT;
    return disc->y >= kit_fix16_of(STAGE_FLOOR - RECORD_SIZE) ? DROPPED : 0;
}

static unsigned move_records(show_state *show) {
    unsigned events = 0;
    KIT_EACH(record, disc, show->falling) {
        unsigned event = fall(show, disc);
        if (!event)
            continue;
        if (event == CAUGHT) { // after the tenth, each plays the last song again
            show->records_left = kit_greater((int16_t)(show->records_left - 1), 0);
            show->song = (int16_t)(SONGS - 1 - show->records_left);
        } else if (event == SCRATCHED) {
            show->song = SILENCE;
            show->stunned_frames = STUN_FRAMES;
            show->mood -= BEST_MOOD / 6;
        }
        send_away(show, disc);
        events |= event;
    }
    return events;
}

static activity move_dancer(show_state *show, int direction) {
    if (show->stunned_frames) {
        show->stunned_frames--;
        return STUNNED;
    }
    if (!direction)
        return show->song == SILENCE ? IDLE : DANCING;
    show->dancer_x = (int16_t)kit_clamp(show->dancer_x + direction * DANCER_SPEED, LEFTMOST, RIGHTMOST);
    return direction < 0 ? WALKING_LEFT : WALKING_RIGHT;
}

unsigned step_show(show_state *show, int direction) {
    show->frame++;
    show->activity = (int16_t)move_dancer(show, direction);
    unsigned events = move_records(show);
    launch_those_due(show);
    show->danced = (uint16_t)(show->danced + (show->activity == DANCING));
    show->mood = (int16_t)kit_clamp(show->mood + (show->activity == DANCING ? 1 : -1), 0, BEST_MOOD);
    show->ticks += FRAME_TICKS;
    if (show->ticks == TICKS_A_SECOND) {
        show->ticks = 0;
        show->seconds_left--;
    }
    return events;
}

int16_t show_score(const show_state *show) {
    return (int16_t)(100 * (SONGS - show->records_left) + 20 * crowd_percent(show) + 10 * show->seconds_left +
                     show->danced / 5);
}
