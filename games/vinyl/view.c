// The stage and what moves on it. Each frame restores the backdrop where things were, and draws them anew.
#include "vinyl.h"

#include "dancer.h"
#include "dirty.h"
#include "easy68k/cutout.h"
#include "easy68k/frame.h"
#include "spark.h"
#include "stage.h"

enum { SHEET_CELL = 12, TURNS = 4, SPARK_STAGES = 3, SPARK_STAGE_FRAMES = 4 };
enum { SPARK_FRAMES = SPARK_STAGES * SPARK_STAGE_FRAMES };
// The frames of art/dancer.png. There are three dances of four steps.
enum {
    POSE_IDLE = 0,
    POSE_STUNNED = 2,
    POSE_CHEER = 3,
    POSE_RIGHT = 4,
    POSE_LEFT = 8,
    POSE_DANCE = 12,
    DANCES = 3
};

static kit_cutout *records[2][TURNS]; // genuine and broken
static kit_box dirty_boxes[RECORDS + 2];
static kit_dirty dirty = KIT_DIRTY(dirty_boxes, KIT_WIDTH, KIT_HEIGHT);
static void (*scene)(void);
static uint16_t frames;
static struct {
    int16_t x, y;
    uint16_t first_picture, frames_left;
} spark;

const char *load_records(void) {
    static kit_picture sheet;
    const char *problem = kit_open_picture(&sheet, "records.bmp");
    if (problem)
        return problem;
    for (int row = 0; row < 2; row++)
        for (int turn = 0; turn < TURNS; turn++) {
            kit_box cell = kit_box_at(turn * SHEET_CELL, row * SHEET_CELL, SHEET_CELL, SHEET_CELL);
            records[row][turn] = kit_cut(&sheet, cell, RECORD_SIZE / SHEET_CELL);
            if (!records[row][turn])
                problem = "it must be 48 x 24 pixels";
        }
    kit_close_picture(&sheet);
    return problem;
}

void free_records(void) {
    for (int row = 0; row < 2; row++)
        for (int turn = 0; turn < TURNS; turn++) {
            kit_free(&kit_memory, records[row][turn]);
            records[row][turn] = NULL;
        }
}

void draw_record(bool broken, int turn, int x, int y) {
    kit_draw_cutout(records[broken][turn], x, y);
}

void add_spark(bool golden, int16_t x, int16_t y) {
    spark.x = x;
    spark.y = y;
    spark.first_picture = golden ? 0 : SPARK_STAGES;
    spark.frames_left = SPARK_FRAMES;
}

static int choose_pose(void) {
    switch (show.activity) {
    case WALKING_LEFT: return POSE_LEFT + (frames >> 2 & 3);
    case WALKING_RIGHT: return POSE_RIGHT + (frames >> 2 & 3);
    case STUNNED: return POSE_STUNNED;
    case DANCING:
        if (!beat.count)
            return POSE_CHEER;
        return POSE_DANCE + (uint16_t)(song_playing + (beat.count >> 3)) % DANCES * 4 + (beat.count & 3);
    default: return POSE_IDLE + (frames >> 5 & 1);
    }
}

static void draw_sprites(void) {
    int x = show.dancer_x - DANCER_WIDTH / 2;
    dancer_draw_table[choose_pose()](x, DANCER_TOP);
    kit_dirty_add(&dirty, kit_box_at(x, DANCER_TOP, DANCER_WIDTH, DANCER_HEIGHT));
    KIT_EACH(const record, disc, show.falling) {
        kit_box box =
            kit_box_at(disc->x - RECORD_SIZE / 2, kit_fix16_whole(disc->y), RECORD_SIZE, RECORD_SIZE);
        draw_record(disc->broken, disc->angle >> 5 & (TURNS - 1), box.left, box.top);
        kit_dirty_add(&dirty, box);
    }
    if (stage_is_busy())
        spark.frames_left = 0;
    if (spark.frames_left) {
        int stage = SPARK_STAGES - 1 - --spark.frames_left / SPARK_STAGE_FRAMES;
        spark_draw_table[spark.first_picture + stage](spark.x, spark.y);
        kit_dirty_add(&dirty, kit_box_at(spark.x, spark.y, spark_width, spark_height));
    }
}

static void draw_all_but_sprites(void) {
    dirty.count = 0;
    stage_draw();
    draw_house();
    if (scene)
        scene();
}

void set_scene(void (*paint)(void)) {
    scene = paint;
    spark.frames_left = 0;
    reset_house();
    draw_all_but_sprites();
}

void draw_frame(void) {
    frames++;
    // A frame in which a record has gone has done its share.
    if (spark.frames_left != SPARK_FRAMES)
        update_house();
    // Holding R draws everything afresh. The picture must stay the same; only the cost changes.
    if (kit_is_down('R'))
        draw_all_but_sprites();
    else
        kit_dirty_restore(&dirty, stage_restore);
    draw_sprites();
}
