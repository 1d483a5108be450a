// The IIGS kit's scenes against a plain compositor. Each test writes a script of calls, and works out the
// picture that each show must give. A guest then plays the script on our machine and in MAME.
#include "base/box.h"
#include "guests/iigs_scenes.h"
#include "support/guest.h"
#include "support/mame.h"
#include "support/support.h"

enum { WIDTH = 320, HEIGHT = 200, COLOURS = 16, STAMP_WIDTH = 6, STAMP_HEIGHT = 5 };

// ---- The art ----

static const struct {
    int width, height, frames, origin_x, origin_y;
    bool aligned;
} sprites[] = {
    {16, 16, 3, 0, 0, false}, {7, 9, 2, 3, 8, false},   {1, 1, 1, 0, 0, false},
    {13, 5, 1, 5, 2, true},   {9, 70, 1, 4, 69, false}, {45, 6, 1, 44, 0, false},
};

typedef struct {
    int width, height, view_width, view_height, cell; // a picture has no cell
    int steps, step[8][2];
} scenery_form;

enum { WHOLE_PICTURE, SMALL_PICTURE, WIDE_MAP, SMALL_MAP, SCENERIES };
static const scenery_form sceneries[SCENERIES] = {
    {320, 200, 320, 200},
    {90, 60, 90, 60},
    {416, 192, 320, 176, 16, 3, {{2, 0}, {-2, 0}, {0, 1}}},
    {168, 120, 100, 75, 8, 7, {{2, 0}, {-4, 0}, {0, 3}, {0, -1}, {2, 1}, {-2, -2}, {6, -5}}},
};

static bs_picture sheets[BS_COUNT(sprites)], backgrounds[SCENERIES], stamp;

static uint32_t opaque(int index) {
    return BS_OPAQUE | test_colour(index);
}

// Mostly sky, so that it scrolls in time, with three kinds of cell scattered over it.
static bs_picture random_scenery(bs_random *random, const scenery_form *form) {
    bs_picture picture = bs_picture_new(form->width, form->height);
    int cell = form->cell ? form->cell : 10;
    uint64_t seed = bs_random_next(random);
    for (int y = 0; y < form->height; y++)
        for (int x = 0; x < form->width; x++) {
            bs_random place = {seed + (uint64_t)(y / cell * 1000 + x / cell)};
            int kind = bs_random_below(&place, !form->cell ? 5 : form->view_width == WIDTH ? 80 : 16);
            bs_random pixel = {seed ^ (uint64_t)(kind << 16 | y % cell << 8 | x % cell)};
            picture.pixels[y * form->width + x] = opaque(kind < 3 ? bs_random_below(&pixel, 16) : 5);
        }
    return picture;
}

// It also shows how assembly calls the kit.
static const char assembly_caller[] =
    ".code\n.importzp ptr1\n.import _sprites\n.export _place_from_assembly\n"
    "_place_from_assembly: sta ptr1\n stx ptr1+1\n rep #$30\n"
    " lda (ptr1)\n asl\n tax\n lda _sprites,x\n sta kit_scene_which\n"
    " ldy #2\n lda (ptr1),y\n pha\n ldy #4\n lda (ptr1),y\n tax\n ldy #6\n lda (ptr1),y\n tay\n pla\n"
    " jsl kit_scene_place\n sep #$30\n rts\n";

static void make_art(uint64_t seed) {
    bs_random random = {seed};
    const char *colours = "";
    for (int i = 0; i < 16; i++)
        colours = text("%s%06x\n", colours, test_colour(i));
    write_text("palette.hex", colours);
    const char *manifest = "[game]\nformat = 1\nname = game\ntarget = iigs\nsources = *.c tables.s\n"
                           "[art]\npalette = palette.hex\neffort = 0\nno-runtime = yes\n"
                           "[art stamp]\nfrom = stamp.png\naligned = yes\n";
    const char *includes = ".include \"kit.inc\"\n.include \"stamp.s\"\n";
    const char *macros = ".include \"scene.inc\"\n";
    save_sprite("stamp.png", "123456 789ABC DEF123 456789 ABCDEF", true);
    stamp = load_picture("stamp.png");
    for (size_t i = 0; i < BS_COUNT(sprites); i++) {
        sheets[i] = random_sprite(&random, sprites[i].width, sprites[i].height * sprites[i].frames);
        for (int frame = 0; frame < sprites[i].frames; frame++) { // no frame is empty
            size_t corner = (size_t)(frame * sprites[i].width * sprites[i].height);
            sheets[i].pixels[corner] = opaque(sheets[i].indices[corner] = 9);
        }
        save_picture(text("s%zu.png", i), &sheets[i]);
        manifest = text("%s[art s%zu]\nfrom = s%zu.png\ncalling = scene\nframe = %dx%d\norigin = %d,%d\n"
                        "aligned = %s\nno-runtime = %s\n",
                        manifest, i, i, sprites[i].width, sprites[i].height, sprites[i].origin_x,
                        sprites[i].origin_y, sprites[i].aligned ? "yes" : "no", i ? "yes" : "no");
        includes = text("%s.include \"s%zu.s\"\n", includes, i);
        macros = text("%sKIT_SCENE_SPRITE \"s%zu\"\n", macros, i);
    }
    for (int i = 0; i < SCENERIES; i++) {
        const scenery_form *form = &sceneries[i];
        backgrounds[i] = random_scenery(&random, form);
        save_picture(text("b%d.png", i), &backgrounds[i]);
        manifest = text("%s[art b%d]\nfrom = b%d.png\n%s", manifest, i, i,
                        form->cell ? text("map = yes\ncell = %dx%d\nview = %dx%d\n", form->cell, form->cell,
                                          form->view_width, form->view_height)
                                   : "aligned = yes\n");
        for (int step = 0; step < form->steps; step++)
            manifest = text("%sscroll = %d,%d\n", manifest, form->step[step][0], form->step[step][1]);
        includes = text("%s.include \"b%d.s\"\n", includes, i);
        macros = text("%sKIT_SCENE_%s \"b%d\"\n", macros, form->cell ? "MAP" : "PICTURE", i);
    }
    write_text("blitsmith.ini", manifest);
    write_text("tables.s", text("%s%s.export kit_printers: far, kit_palette: far = s0_palette\n"
                                ".segment \"BANK2\"\nkit_printers: jml stamp_draw\n%s",
                                includes, macros, assembly_caller));
    succeed("cp '" SOURCE_DIR "'/tests/guests/iigs_scenes.[ch] .");
}

static void free_art(void) {
    for (size_t i = 0; i < BS_COUNT(sheets); i++)
        bs_picture_free(&sheets[i]);
    for (size_t i = 0; i < BS_COUNT(backgrounds); i++)
        bs_picture_free(&backgrounds[i]);
    bs_picture_free(&stamp);
}

// ---- The script, and the compositor that follows it ----

typedef struct {
    int sprite, frame, x, y;
} placed;

typedef struct {
    bs_random random;
    bs_buffer orders;
    BS_VECTOR(bs_picture) expected;

    const scenery_form *form;
    bs_picture world;  // the scenery, with any cells changed
    bs_picture beyond; // what the screen holds outside the view
    int left, top, camera_x, camera_y;
    BS_VECTOR(placed) listed;
    uint32_t colours[HEIGHT][COLOURS]; // of each row
} script;

static void order(script *play, int what, int a, int b, int c, int d) {
    bs_buffer_printf(&play->orders, "%d,%d,%d,%d,%d,\n", what, a, b, c, d);
}

static int clamp(int value, int most) {
    return BS_MAX(BS_MIN(value, most), 0);
}

// Copies the opaque pixels of a part of one picture to another.
static void paste(bs_picture *to, bs_box window, int left, int top, const bs_picture *from, bs_box part) {
    for (int y = 0; y < bs_box_height(part); y++)
        for (int x = 0; x < bs_box_width(part); x++) {
            uint32_t pixel = from->pixels[(part.top + y) * from->width + part.left + x];
            if (pixel >> 24 && bs_box_holds(window, left + x, top + y))
                to->pixels[(top + y) * to->width + left + x] = pixel;
        }
}

static bs_box all_of(const bs_picture *picture) {
    return bs_box_at(0, 0, picture->width, picture->height);
}

static bs_picture copy_of(const bs_picture *picture) {
    bs_picture copy = bs_picture_new(picture->width, picture->height);
    paste(&copy, all_of(&copy), 0, 0, picture, all_of(picture));
    return copy;
}

static bs_box view_of(const script *play) {
    return bs_box_at(play->left, play->top, play->form->view_width, play->form->view_height);
}

static void blank(script *play) {
    order(play, BLANK, 0, 0, 0, 0);
    for (size_t i = 0; i < bs_picture_pixels(&play->beyond); i++)
        play->beyond.pixels[i] = opaque(0);
}

static script new_script(uint64_t seed) {
    script play = {.random = {seed}, .beyond = bs_picture_new(WIDTH, HEIGHT)};
    blank(&play);
    return play;
}

static void begin(script *play, int scenery, int left, int top) {
    order(play, BEGIN, scenery, left, top, 0);
    play->form = &sceneries[scenery];
    bs_picture_free(&play->world);
    play->world = copy_of(&backgrounds[scenery]);
    play->left = clamp(left, WIDTH - play->form->view_width) & ~1;
    play->top = clamp(top, HEIGHT - play->form->view_height);
    play->camera_x = play->camera_y = 0;
    play->listed.count = 0;
    for (int row = 0; row < HEIGHT; row++)
        for (int entry = 0; entry < COLOURS; entry++)
            play->colours[row][entry] = opaque(entry);
}

// Changes two colours at each of 18 rows, of which the last two are past the limit.
static void tint(script *play) {
    for (int i = 0; i < 2 * 18; i++) {
        int top = i / 2 * 11;
        int entry = bs_random_below(&play->random, COLOURS);
        int colour = bs_random_below(&play->random, 0x1000);
        uint32_t rgb = (uint32_t)((colour & 0xF00) << 8 | (colour & 0xF0) << 4 | (colour & 0xF)) * 0x11;
        order(play, TINT, top, entry, colour, 0);
        for (int row = top; row < HEIGHT && i < 2 * 16; row++)
            play->colours[row][entry] = BS_OPAQUE | rgb;
    }
}

static void move_camera(script *play, int x, int y) {
    order(play, CAMERA, x, y, 0, 0);
    play->camera_x = clamp(x, play->form->width - play->form->view_width) & ~1;
    play->camera_y = clamp(y, play->form->height - play->form->view_height);
}

static void head_toward(script *play, int x, int y) {
    const scenery_form *form = play->form;
    bs_box allowed = {0, 0, form->width - form->view_width, form->height - form->view_height};
    order(play, TOWARD, x, y, 0, 0);
    x = clamp(x, allowed.right) & ~1;
    y = clamp(y, allowed.bottom);
    int from_x = play->camera_x;
    int from_y = play->camera_y;
    for (int step = 0; step < form->steps; step++) {
        int to_x = from_x + form->step[step][0];
        int to_y = from_y + form->step[step][1];
        if (bs_box_holds(allowed, to_x, to_y) &&
            abs(to_x - x) + abs(to_y - y) < abs(play->camera_x - x) + abs(play->camera_y - y)) {
            play->camera_x = to_x;
            play->camera_y = to_y;
        }
    }
}

static void place(script *play, int sprite, int frame, int x, int y) {
    order(play, PLACE + bs_random_below(&play->random, 3), sprite, frame, x, y);
    if (frame >= 0 && frame < sprites[sprite].frames)
        *BS_APPEND(play->listed) = (placed){sprite, frame, sprites[sprite].aligned ? x & ~1 : x, y};
}

// From -24 to 24 beyond the length, and as often near an end as not.
static int random_position(bs_random *random, int length) {
    int choice = bs_random_below(random, 4);
    return choice < 2 ? choice * length + bs_random_below(random, 49) - 24 : bs_random_below(random, length);
}

static void place_at_random(script *play, int count) {
    int x = 0;
    int y = 0;
    for (int i = 0; i < count; i++) {
        bool overlaps = i && bs_random_below(&play->random, 2);
        x = overlaps ? x + bs_random_below(&play->random, 15) - 7
                     : play->camera_x + random_position(&play->random, play->form->view_width);
        y = overlaps ? y + bs_random_below(&play->random, 15) - 7
                     : play->camera_y + random_position(&play->random, play->form->view_height);
        int sprite = bs_random_below(&play->random, BS_COUNT(sprites));
        place(play, sprite, bs_random_below(&play->random, sprites[sprite].frames), x, y);
    }
}

// Changes a cell in the view, or just outside it or the map.
static void copy_cell(script *play) {
    int cell = play->form->cell;
    int column =
        (play->camera_x + random_position(&play->random, play->form->view_width) + 24) / cell - 24 / cell;
    int row =
        (play->camera_y + random_position(&play->random, play->form->view_height) + 24) / cell - 24 / cell;
    int from_column = bs_random_below(&play->random, play->form->width / cell);
    int from_row = bs_random_below(&play->random, play->form->height / cell);
    order(play, COPY_CELL, column, row, from_column, from_row);
    paste(&play->world, all_of(&play->world), column * cell, row * cell, &play->world,
          bs_box_at(from_column * cell, from_row * cell, cell, cell));
}

// Over a picture it becomes part of the scenery.
static void print_stamp(script *play, int x, int y) {
    order(play, PRINT, 0, x / 2, y, 0);
    paste(&play->beyond, all_of(&play->beyond), x & ~1, y, &stamp, all_of(&stamp));
    if (!play->form->cell)
        paste(&play->world, all_of(&play->world), (x & ~1) - play->left, y - play->top, &stamp,
              all_of(&stamp));
}

static void show(script *play) {
    bs_box view = view_of(play);
    order(play, SHOW, 0, 0, 0, 0);
    paste(&play->beyond, view, view.left, view.top, &play->world,
          bs_box_at(play->camera_x, play->camera_y, bs_box_width(view), bs_box_height(view)));
    bs_picture picture = copy_of(&play->beyond);
    BS_EACH(const placed, each, play->listed) {
        int height = sprites[each->sprite].height;
        paste(&picture, view, view.left + each->x - play->camera_x - sprites[each->sprite].origin_x,
              view.top + each->y - play->camera_y - sprites[each->sprite].origin_y, &sheets[each->sprite],
              bs_box_at(0, each->frame * height, sprites[each->sprite].width, height));
    }
    for (size_t i = 0; i < bs_picture_pixels(&picture); i++) // a test colour's red is its index
        picture.pixels[i] = play->colours[i / WIDTH][picture.pixels[i] >> 16 & 0xF];
    play->listed.count = 0;
    *BS_APPEND(play->expected) = picture;
}

// ---- Playing it ----

static void build_guest(script *play) {
    write_text(
        "script.c",
        text("#include \"iigs/scene.h\"\n"
             "KIT_SCENE_SPRITE(s0); KIT_SCENE_SPRITE(s1); KIT_SCENE_SPRITE(s2); KIT_SCENE_SPRITE(s3);\n"
             "KIT_SCENE_SPRITE(s4); KIT_SCENE_SPRITE(s5); KIT_SCENE_PICTURE(b0); KIT_SCENE_PICTURE(b1);\n"
             "KIT_SCENE_MAP(b2); KIT_SCENE_MAP(b3);\n"
             "const kit_scene_sprite *const sprites[] = {&s0_sprite, &s1_sprite, &s2_sprite, &s3_sprite,\n"
             "    &s4_sprite, &s5_sprite};\n"
             "const kit_scenery *const sceneries[] = {&b0_scenery, &b1_scenery, &b2_scenery, &b3_scenery};\n"
             "const int script[] = {%s0};\n",
             bs_buffer_text(&play->orders)));
    succeed("blitsmith build -o out");
}

static bool shows(const bs_picture *screen, const bs_picture *picture) {
    return memcmp(screen->pixels, picture->pixels, bs_picture_pixels(screen) * sizeof *screen->pixels) == 0;
}

static bool is_dark(const bs_picture *screen) {
    for (size_t i = 0; i < bs_picture_pixels(screen); i++)
        if (screen->pixels[i] != BS_OPAQUE)
            return false;
    return true;
}

// The beam must show every picture in turn. With `frames_each`, it must show each for just so long, and
// nothing else but the dark between scenes.
static void play_on_our_machine(const script *play, int frames_each) {
    guest game = start_guest("out/game.po", "noise=1");
    const bs_machine *machine = game.machine;
    const bs_picture *expected = play->expected.at;
    size_t seen = 0;
    int frames = 0;         // of the picture on show
    bool may_linger = true; // the first of a scene may
    while (seen < play->expected.count) {
        bs_diagnostics diagnostics = {0};
        if (!bs_run_frame(game.machine, &(bs_input){0}, &diagnostics))
            fail_msg("%s", diagnostics.error);
        if (shows(&machine->screen, &expected[seen])) {
            if (frames_each && !may_linger && frames != frames_each)
                fail_msg("picture %zu was shown for %d frames, not %d", seen - 1, frames, frames_each);
            may_linger = !frames;
            seen++;
            frames = 1;
        } else if (frames && shows(&machine->screen, &expected[seen - 1])) {
            frames++;
        } else if (is_dark(&machine->screen)) {
            frames = 0;
            may_linger = true;
        } else if (frames_each || (size_t)guest_word(&game, "_pictures", 0) > seen + 1 || machine->ended) {
            assert_same_picture(&expected[seen], &machine->screen, text("scene-%zu", seen), 0);
        }
    }
    if (frames_each) {
        const bs_statistics *run = &machine->statistics;
        assert_int_equal(run->late_frames + run->torn_frames + run->flickered_frames, 0);
    }
    stop_guest(&game);
}

static const char mame_script[] =
    "tap = memory:install_write_tap(0xFFB117, 0xFFB117, 'mark', function(at, mark)\n"
    "  if mark ~= 4 then return end\n"
    "  local number = memory:read_u16(%u)\n"
    "  if number >= %zu then return end\n"
    "  local file = io.open('mame-' .. number .. '.bin', 'wb')\n"
    "  file:write(memory:read_range(0xE12000, 0xE19FFF, 8)) file:close()\n"
    "  if number == %zu - 1 then finish() end end)\n";

static void play_in_mame(const script *play) {
    guest game = start_guest("out/game.po", "");
    size_t count = play->expected.count;
    boot_iigs_disk("out/game.po", "", text(mame_script, guest_address(&game, "_pictures"), count, count));
    stop_guest(&game);
    for (size_t i = 0; i < count; i++) {
        bs_picture theirs = read_iigs_screen(text("mame-%zu.bin", i));
        assert_same_picture(&play->expected.at[i], &theirs, text("mame-scene-%zu", i), 0);
        bs_picture_free(&theirs);
    }
}

static void play_and_free(script *play, int frames_each, bool in_mame) {
    build_guest(play);
    play_on_our_machine(play, frames_each);
    if (in_mame)
        play_in_mame(play);
    BS_EACH(bs_picture, picture, play->expected)
        bs_picture_free(picture);
    free(play->expected.at);
    free(play->listed.at);
    bs_picture_free(&play->world);
    bs_picture_free(&play->beyond);
    bs_buffer_free(&play->orders);
}

// ---- The scripts ----

// A dot that is never in the same place twice running, so that no two pictures in a row are alike.
static void show_with_dot(script *play) {
    place(play, 2, 0, play->camera_x + 5 + (int)play->expected.count % 7, play->camera_y + 3);
    place(play, 0, 0, play->camera_x + 20 + (int)play->expected.count % 5, play->camera_y + 3);
    show(play);
}

static void wander(script *play, int pictures, int sprite_count) {
    int goal_x = 0;
    int goal_y = 0;
    for (int i = 0; i < pictures; i++) {
        if (i % 8 == 0) {
            goal_x = random_position(&play->random, play->form->width - play->form->view_width + 1);
            goal_y = random_position(&play->random, play->form->height - play->form->view_height + 1);
        }
        head_toward(play, goal_x, goal_y);
        if (play->form->cell && i % 5 == 4)
            copy_cell(play);
        if (i % 7 == 3 && play->form->view_height < HEIGHT) // in the status bar
            print_stamp(play, bs_random_below(&play->random, WIDTH - STAMP_WIDTH),
                        play->top ? 0 : HEIGHT - STAMP_HEIGHT);
        if (i % 7 == 5 && !play->form->cell)
            print_stamp(play,
                        play->left + bs_random_below(&play->random, play->form->view_width - STAMP_WIDTH),
                        play->top + bs_random_below(&play->random, play->form->view_height - STAMP_HEIGHT));
        place_at_random(play, sprite_count);
        show_with_dot(play);
    }
}

static void play_steadily(uint64_t seed, int hertz) {
    script play = new_script(seed);
    int sprite_count = hertz == 30 ? 7 : 3;
    order(&play, RATE, hertz, 0, 0, 0);
    begin(&play, WHOLE_PICTURE, 0, 0);
    wander(&play, 20, sprite_count + 2);
    begin(&play, WIDE_MAP, 0, seed % 2 ? 24 : 0);
    tint(&play);
    wander(&play, 30, sprite_count);
    begin(&play, SMALL_PICTURE, 31, 17); // what was around it stays, but for the sprites
    wander(&play, 10, sprite_count);
    blank(&play);
    begin(&play, SMALL_MAP, 500, 111);
    wander(&play, hertz == 30 ? 40 : 1, sprite_count);
    show_with_dot(&play);
    play_and_free(&play, 60 / hertz, true);
}

// More than fits in a frame, camera jumps, and arguments that make no sense.
static void play_roughly(uint64_t seed) {
    script play = new_script(seed);
    for (int scenery = 0; scenery < SCENERIES; scenery++) {
        if (scenery) // these are forgotten
            place_at_random(&play, 3);
        begin(&play, scenery, bs_random_below(&play.random, 400) - 40,
              bs_random_below(&play.random, 280) - 40);
        if (scenery % 2)
            tint(&play);
        for (int i = 0; i < 4; i++) {
            order(&play, RATE, i % 2 ? 30 : 60, 0, 0, 0);
            move_camera(&play, random_position(&play.random, 100), random_position(&play.random, 50));
            place(&play, 0, 3, 30, 30);
            place(&play, 1, -1, 30, 30);
            place(&play, i, 0, i % 2 ? 32767 : -32767, 30);
            place(&play, i + 1, 0, 30, i % 2 ? 32767 : -32767);
            place_at_random(&play, 45);
            show_with_dot(&play);
            order(&play, PAUSE, 0, 0, 0, 0);
        }
        blank(&play); // the scene goes on, drawn anew
        show_with_dot(&play);
        order(&play, PAUSE, 0, 0, 0, 0);
    }
    play_and_free(&play, 0, false);
}

// The list has room for 100 sprites that each lie within a band.
static void play_too_many(void) {
    script play = new_script(1);
    begin(&play, SMALL_PICTURE, 0, 0);
    for (int picture = 0; picture < 3; picture++) {
        for (int i = 0; i < 130; i++)
            place(&play, 2, 0, i % 80, 2 * picture + i / 80);
        play.listed.count = 100;
        show(&play);
        order(&play, PAUSE, 0, 0, 0, 0);
    }
    play_and_free(&play, 0, false);
}

TEST(every_picture_is_the_compositors) {
    for (int round = 0; round < rounds(1, 12); round++) {
        uint64_t seed = (uint64_t)round;
        make_art(seed);
        play_steadily(seed, 60);
        play_steadily(seed + 1, 30);
        play_roughly(seed);
        play_too_many();
        free_art();
    }
}

// Compiling proves each routine, across every edge of random windows.
TEST(any_shape_compiles_for_scenes) {
    static const int sizes[][2] = {{1, 200}, {2, 3}, {318, 4}, {81, 200}, {3, 49}};
    bs_random random = {7};
    for (int i = 0; i < rounds(16, 300); i++) {
        bool is_listed = i < (int)BS_COUNT(sizes);
        int width = is_listed ? sizes[i][0] : 1 + bs_random_below(&random, 40);
        int height = is_listed ? sizes[i][1] : 1 + bs_random_below(&random, 60);
        bs_picture art = random_sprite(&random, width, 2 * height);
        art.pixels[0] = opaque(art.indices[0] = 9);
        save_picture("art.png", &art);
        bs_picture_free(&art);
        succeed("blitsmith compile -t iigs art.png --frame %dx%d --origin %d,%d --calling scene", width,
                height, bs_random_below(&random, width), bs_random_below(&random, height));
    }
}

TEST(art_that_cannot_be_a_scenes_sprite_is_refused) {
    bs_picture large = random_sprite(&(bs_random){1}, 130, 130);
    save_picture("large.png", &large);
    bs_picture_free(&large);
    save_sprite("dot.png", "1", true);
    expect_failure(shell("blitsmith compile -t iigs large.png --calling scene"), 1, "Cut it up with --frame");
    expect_failure(shell("blitsmith compile -t iigs dot.png --calling scene --background 0"), 2,
                   "--background has no place");
}

RUN_TESTS(CASE(every_picture_is_the_compositors), CASE(any_shape_compiles_for_scenes),
          CASE(art_that_cannot_be_a_scenes_sprite_is_refused))
