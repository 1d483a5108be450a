// Scenes on EASy68K: a random script is built into a game, and each frame is held to a plain compositor.
#include "machines/easy68k/canvas.h"
#include "support/guest.h"
#include "support/maps.h"

enum { FRAMES = 150, PICTURE_FROM = 120, SPRITES = 4, KINDS = 2, SHEET_FRAMES = 2, STATUS = 0x405060 };
enum { STAY, STEP, JUMP, TOWARD, CAMERA_MOVES };

// What the game does for one picture. It is all ints, and the game has the same structure.
typedef struct {
    int move, x, y;          // of the camera
    int column, row, from;   // that place takes the cell of the place numbered `from`
    int count;               // of sprites
    int sprites[SPRITES][4]; // kind, frame, x and y
} scripted;

#define GAME                                                                                                 \
                                                                                                             \
    "#include \"easy68k/scene.h\"\n#include \"easy68k/tasks.h\"\n"                                           \
    "#include \"level.h\"\n#include \"still.h\"\n#include \"small.h\"\n#include \"large.h\"\n"               \
    "KIT_SCENE_MAP(level);\nKIT_SCENE_PICTURE(still);\nKIT_SCENE_SPRITE(small);\nKIT_SCENE_MOVING_SPRITE("   \
    "large);\n"                                                                                              \
    "static const int script[][23] = {\n%s};\n"                                                              \
    "int main(void) {\n"                                                                                     \
    "    for (int i = 0; i < %d; i++) {\n"                                                                   \
    "        const int *now = script[i];\n"                                                                  \
    "        if (i == 0 || i == %d) {\n"                                                                     \
    "            kit_scene_begin(i ? &still_scenery : &level_scenery, %d, %d);\n"                            \
    "            kit_fill(kit_box_at(0, 0, 640, 480), KIT_RGB(%d));\n"                                       \
    "        }\n"                                                                                            \
    "        (now[0] == 3 ? kit_scene_camera_toward : kit_scene_camera)(now[1], now[2]);\n"                  \
    "        kit_scene_set_cell(now[3], now[4], kit_scene_cell(now[5] %% LEVEL_COLUMNS, now[5] / "           \
    "LEVEL_COLUMNS));\n"                                                                                     \
    "        for (const int *each = now + 7; each < now + 7 + 4 * now[6]; each += 4)\n"                      \
    "            kit_scene_place(each[0] ? &large_sprite : &small_sprite, each[1], each[2], each[3]);\n"     \
    "        kit_scene_show();\n"                                                                            \
    "    }\n"                                                                                                \
    "    for (;;)\n        kit_frame();\n"                                                                   \
    "}\n"

typedef struct {
    bs_random random;
    test_map map;
    bs_picture sheets[KINDS], still;
    int left, top;
    scripted script[FRAMES];
} world;

static int between(world *own, int least, int most) {
    return least + bs_random_below(&own->random, most - least + 1);
}

static bs_box cameras_of(const test_map *map) {
    return (bs_box){.right = map->columns * map->tile_width - map->view_width,
                    .bottom = map->rows * map->tile_height - map->view_height};
}

static int squared(int x, int y) {
    return x * x + y * y;
}

// Does to the map what one picture's calls should.
static void follow(test_map *map, const scripted *now) {
    bs_box cameras = cameras_of(map);
    int x = BS_MAX(0, BS_MIN(now->x, cameras.right));
    int y = BS_MAX(0, BS_MIN(now->y, cameras.bottom));
    int best_x = now->move == TOWARD ? map->camera_x : x;
    int best_y = now->move == TOWARD ? map->camera_y : y;
    for (int i = 0; i < map->scroll_count && now->move == TOWARD; i++) {
        int to_x = map->camera_x + map->scrolls[i][0];
        int to_y = map->camera_y + map->scrolls[i][1];
        if (bs_box_holds(cameras, to_x, to_y) &&
            squared(x - to_x, y - to_y) < squared(x - best_x, y - best_y)) {
            best_x = to_x;
            best_y = to_y;
        }
    }
    map->camera_x = best_x;
    map->camera_y = best_y;
    if (bs_box_holds(bs_box_at(0, 0, map->columns, map->rows), now->column, now->row))
        map->grid[now->row * map->columns + now->column] = map->grid[now->from];
}

static void script_sprites(world *own, const test_map *map, scripted *now, bool is_first) {
    now->count = between(own, 0, 5) ? SPRITES : between(own, 0, SPRITES);
    for (int i = 0; i < SPRITES; i++) {
        int *sprite = now->sprites[i];
        if (is_first || !between(own, 0, 11)) {
            sprite[0] = between(own, 0, KINDS - 1);
            sprite[2] = map->camera_x + between(own, -30, map->view_width + 20);
            sprite[3] = map->camera_y + between(own, -30, map->view_height + 20);
        } else if (between(own, 0, 3)) {
            sprite[1] = between(own, 0, SHEET_FRAMES - 1);
            sprite[2] += between(own, -2, 2);
            sprite[3] += between(own, -1, 1);
        }
    }
}

static void write_script(world *own) {
    test_map map = own->map;
    scripted now = {0};
    for (int i = 0; i < FRAMES; i++) {
        const int *step = map.scrolls[between(own, 0, map.scroll_count - 1)];
        now.move = i / 10 % 2 ? STAY : between(own, 0, CAMERA_MOVES - 1);
        now.x = now.move >= JUMP ? between(own, -20, cameras_of(&map).right + 20)
                                 : map.camera_x + (now.move == STEP) * step[0];
        now.y = now.move >= JUMP ? between(own, -20, cameras_of(&map).bottom + 20)
                                 : map.camera_y + (now.move == STEP) * step[1];
        now.column =
            between(own, 0, 2) ? -1 : (map.camera_x + between(own, 0, map.view_width)) / map.tile_width;
        now.row = (map.camera_y + between(own, 0, map.view_height)) / map.tile_height;
        now.from = between(own, 0, map.columns * map.rows - 1);
        follow(&map, &now);
        if (i >= PICTURE_FROM)
            map.camera_x = map.camera_y = 0;
        script_sprites(own, &map, &now, i == 0 || i == PICTURE_FROM);
        own->script[i] = now;
    }
}

static void make_art(world *own) {
    test_map *map = &own->map;
    *map = (test_map){
        .tile_width = between(own, 5, 24), .tile_height = between(own, 5, 24), .columns = 30, .rows = 24};
    map->view_width = between(own, 60, 120);
    map->view_height = between(own, 50, 100);
    int dx = between(own, 1, 7);
    int dy = between(own, 1, 7);
    const int scrolls[][2] = {{dx, 0}, {-dx, 0}, {0, dy}, {0, -dy}, {dx, -dy}};
    map->scroll_count = BS_COUNT(scrolls);
    memcpy(map->scrolls, scrolls, sizeof scrolls);
    make_test_map(&own->random, map, true);

    own->sheets[0] = random_sprite(&own->random, SHEET_FRAMES * 11, 9);
    save_picture("small.png", &own->sheets[0]);
    save_sprite("blocks.png", "12341243 21432134 34123421 4321432.", true);
    succeed("blitsmith compile -t easy68k blocks.png --scale 12 --effort 0 --preview large.png");
    own->sheets[1] = load_picture("large.png");
    own->still = bs_picture_new(90, 70);
    for (size_t i = 0; i < bs_picture_pixels(&own->still); i++)
        own->still.pixels[i] = BS_OPAQUE | (uint32_t)bs_random_next(&own->random);
    save_picture("still.png", &own->still);
}

static void build_game(const world *own) {
    bs_buffer script = {0};
    for (const scripted *now = own->script; now < own->script + FRAMES; now++) {
        bs_buffer_printf(&script, "{%d,%d,%d,%d,%d,%d,%d", now->move, now->x, now->y, now->column, now->row,
                         now->from, now->count);
        for (int i = 0; i < 4 * SPRITES; i++)
            bs_buffer_printf(&script, ",%d", now->sprites[i / 4][i % 4]);
        bs_buffer_printf(&script, "},\n");
    }
    write_text("main.c",
               text(GAME, bs_buffer_text(&script), FRAMES, PICTURE_FROM, own->left, own->top, STATUS));
    bs_buffer_free(&script);
    bs_buffer scrolls = {0};
    for (int i = 0; i < own->map.scroll_count; i++)
        bs_buffer_printf(&scrolls, " %d,%d", own->map.scrolls[i][0], own->map.scrolls[i][1]);
    write_text("blitsmith.ini",
               text("[game]\nformat = 1\nname = game\ntarget = easy68k\nsources = main.c\nflags = -Werror\n"
                    "[art level]\nfrom = level.tmx\nview = %dx%d\nscroll =%s\n"
                    "[art still]\nfrom = still.png\nmap = yes\n"
                    "[art small]\nfrom = small.png\nframe = 11x9\nclip = yes\n"
                    "[art large]\nfrom = large.png\nframe = 48x48\norigin = centre\nclip = yes\n"
                    "restore = kit_scene_restore\nmove = 2,1\n",
                    own->map.view_width, own->map.view_height, bs_buffer_text(&scrolls)));
    bs_buffer_free(&scrolls);
    succeed("blitsmith build . --effort 0");
}

static void paste_sprite(const world *own, const int sprite[4], bs_box view, bs_picture *screen) {
    const bs_picture *sheet = &own->sheets[sprite[0]];
    int width = sheet->width / SHEET_FRAMES;
    int origin = sprite[0] ? width / 2 : 0;
    int left = view.left + sprite[2] - own->map.camera_x - origin;
    int top = view.top + sprite[3] - own->map.camera_y - origin;
    for (int y = 0; y < sheet->height; y++)
        for (int x = 0; x < width; x++) {
            uint32_t pixel = sheet->pixels[y * sheet->width + sprite[1] * width + x];
            if (pixel >> 24 && bs_box_holds(view, left + x, top + y))
                screen->pixels[(top + y) * screen->width + left + x] = pixel;
        }
}

static void compose(world *own, int frame, bs_picture *screen) {
    test_map *map = &own->map;
    const scripted *now = &own->script[frame];
    bool is_still = frame >= PICTURE_FROM;
    follow(map, now);
    map->ticks = frame * 2 * 60 / 100;
    if (is_still)
        map->camera_x = map->camera_y = 0;
    bs_box view = is_still ? bs_box_at(own->left, own->top, own->still.width, own->still.height)
                           : bs_box_at(own->left, own->top, map->view_width, map->view_height);
    for (size_t i = 0; i < bs_picture_pixels(screen); i++)
        screen->pixels[i] = BS_OPAQUE | STATUS;
    for (int y = 0; y < bs_box_height(view); y++)
        for (int x = 0; x < bs_box_width(view); x++)
            screen->pixels[(view.top + y) * screen->width + view.left + x] =
                is_still ? own->still.pixels[y * own->still.width + x]
                         : BS_OPAQUE | test_colour(test_map_colour(map, x, y));
    for (int i = 0; i < now->count; i++)
        paste_sprite(own, now->sprites[i], view, screen);
}

TEST(every_frame_is_the_plain_compositors) {
    static world own;
    for (int seed = 0; seed < rounds(2, 60); seed++) {
        own = (world){.random = {(uint64_t)seed}};
        own.left = seed % 2 ? 0 : between(&own, 1, 500);
        own.top = seed % 2 ? 0 : between(&own, 1, 370);
        make_art(&own);
        write_script(&own);
        build_game(&own);
        guest running = start_guest("build/game.S68", "speed=20000000 quirks noise=1");
        bs_picture expected = bs_picture_new(EASY_WIDTH, EASY_HEIGHT);
        bs_diagnostics warnings = {0};
        for (int frame = 0; frame < FRAMES; frame++) {
            // Beginning a second scene shows the last picture once more.
            for (int shows = 0; shows < 1 + (frame == PICTURE_FROM); shows++)
                assert_true(bs_run_frame(running.machine, &(bs_input){0}, &warnings));
            compose(&own, frame, &expected);
            if (memcmp(expected.pixels, running.machine->screen.pixels,
                       bs_picture_pixels(&expected) * sizeof(uint32_t)) != 0)
                assert_same_picture(&expected, &running.machine->screen, text("scene-%d-%d", seed, frame), 0);
        }
        bs_diagnostics_free(&warnings);
        stop_guest(&running);
        bs_picture *pictures[] = {&expected, &own.sheets[0], &own.sheets[1], &own.still};
        for (size_t i = 0; i < BS_COUNT(pictures); i++)
            bs_picture_free(pictures[i]);
    }
}

RUN_TESTS(CASE(every_frame_is_the_plain_compositors))
